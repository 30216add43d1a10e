"""The best way to act when rolls can fail: a Markov decision process, solved exactly."""
