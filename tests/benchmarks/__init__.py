"""Speed, as ratios against other libraries in the same run: python -m tests.benchmarks"""
