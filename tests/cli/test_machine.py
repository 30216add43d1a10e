"""Full disks, damaged caches, Ctrl-C, links, and names that a terminal or a sheet would obey."""

import errno
import json
import os
import signal
import subprocess
import sys
from pathlib import Path

import pytest

import gridsim
from gridsim import NoRoute, Pathfinder, parse_map
from tests.cli.running import refusal, run

pytestmark = pytest.mark.skipif(sys.platform != "linux", reason="It uses /dev/full and signals.")

ROOT = Path(gridsim.__file__).parent.parent
MAP = "[terrain]\n...\n[creatures]\nPip: at A1"
# A kernel small enough to compile at once, run by the real process in place of `gridsim maps`.
KERNEL = """
import click, gridsim.cli.commands.maps
from gridsim.__main__ import main
from gridsim.base.jit import patience, run

def kernel(number, most):
    return int(number) * 7, 0

@click.command()
def maps():
    with patience(0):
        print(run(kernel, 6), run(kernel, 2.5))

gridsim.cli.commands.maps.maps = maps
"""


@pytest.fixture(autouse=True)
def folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("PYTHONPATH", str(ROOT))
    monkeypatch.setenv("NUMBA_CACHE_DIR", str(tmp_path / "cache"))
    monkeypatch.delenv("PYTHONUNBUFFERED", raising=False)
    Path("map.txt").write_text(MAP)


def process(*arguments, **streams):
    return subprocess.run(
        [sys.executable, *arguments],
        text=True,
        preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL),
        timeout=100,
        **{"stdout": subprocess.PIPE, "stderr": subprocess.PIPE} | streams,
    )


def script(text, *arguments):
    if not Path("script.py").exists():  # its time is part of the cache's key
        Path("script.py").write_text(text)
    return process("script.py", *arguments)


@pytest.mark.parametrize("line", ["show map.txt", "path map.txt A1 C1 --json", "--help"])
def test_an_answer_that_cannot_be_written(line):
    with Path("/dev/full").open("w") as full:
        done = process("-m", "gridsim", *line.split(), stdout=full)
    assert done.returncode == 2
    assert done.stderr == "Error: The answer cannot be written: No space left on device.\n"


@pytest.mark.parametrize("line", ["show nowhere", "show --wrong"])
def test_an_error_that_cannot_be_written(line):
    with Path("/dev/full").open("w") as full:
        assert process("-m", "gridsim", *line.split(), stderr=full).returncode == 2


def test_a_full_disk_leaves_the_old_file_whole(monkeypatch):
    def fill(path, data):
        path.touch()
        raise OSError(errno.ENOSPC, os.strerror(errno.ENOSPC))

    monkeypatch.setattr(Path, "write_bytes", fill)
    assert "No space left" in refusal("new map.txt --force")
    assert [file.read_text() for file in Path().iterdir()] == [MAP]


def test_a_crash_is_not_taken_for_no_route():
    done = script(KERNEL + "maps.callback = lambda: 1 / 0\nmain()", "maps")
    assert done.returncode == 70 and "ZeroDivisionError" in done.stderr


def test_a_damaged_cache_costs_one_compile():
    def compiles():
        done = script(KERNEL + "main()", "maps")
        assert (done.returncode, done.stdout) == (0, "42 14\n"), done.stderr
        assert all("Compiling" in line for line in done.stderr.splitlines())
        return len(done.stderr.splitlines())

    def garbled(data):
        code = data.index(b"\x7fELF")
        return data[: code + 16] + bytes(200) + data[code + 216 :]

    assert (compiles(), compiles()) == (1, 0)
    for pattern, damage in (("*.nbi", lambda _: b""), ("*.nbc", garbled), ("*.nbc", lambda _: b"")):
        for file in Path("cache").rglob(pattern):
            file.write_bytes(damage(file.read_bytes()))
        assert (compiles(), compiles()) == (1, 0)


def after_work(*slices):
    """What a process says that runs these slices, each a kernel's name and its work."""
    text = """
import ast, logging, sys
from gridsim.base.jit import patience, run

def one(work, most):
    return 0, work

def other(work, most):
    return 0, work

logging.getLogger("gridsim").addHandler(logging.StreamHandler(sys.stdout))
logging.getLogger("gridsim").setLevel(logging.INFO)
with patience(1000):
    for kernel, work in ast.literal_eval(sys.argv[1]):
        run(globals()[kernel], work)
print("llvmlite" in sys.modules)
"""
    done = script(text, repr(slices))
    assert done.returncode == 0, done.stderr
    return [line.split()[0] for line in done.stdout.splitlines()]


def cached():
    return sorted(file.name.split("_")[0] for file in Path("cache").rglob("*.nbc"))


def test_a_kernel_is_compiled_for_its_own_work_alone():
    def told(work):
        return after_work(("one", work), ("other", 1), ("other", 1), ("one", 1))

    assert told(100) == ["False"]
    assert told(500) == ["True"] and not cached()
    assert told(1000) == ["Compiling", "True"]
    assert cached() == ["script.one"]
    assert told(1000) == ["True"]


def test_work_that_was_compiled_before_makes_a_question_worth_compiling_for():
    def kept(much, little):
        after_work(("one", 300), ("one", much), ("one", 1), ("other", little), ("other", 1))
        return cached()

    assert kept(1000, 0) == kept(1, 100) == ["script.one"]
    assert kept(1000, 100) == ["script.one", "script.other"]


def test_a_cache_that_cannot_be_written():
    limit = "import resource\nresource.setrlimit(resource.RLIMIT_FSIZE, (100, 100))\n"
    done = script(f"{KERNEL}{limit}main()", "maps")
    assert (done.returncode, done.stdout) == (0, "42 14\n"), done.stderr


@pytest.mark.parametrize("module", ["click", "numpy"])
@pytest.mark.parametrize("then", ["raise", "pass", "raise ImportError", "time.sleep(200)"])
def test_ctrl_c_during_an_import_whatever_becomes_of_it(module, then):
    text = f"""
import signal, sys, time
class Interrupting:
    def find_spec(self, name, *_):
        if name == "{module}":
            try:
                signal.raise_signal(signal.SIGINT)
            except KeyboardInterrupt:
                {then}
sys.meta_path.insert(0, Interrupting())
from gridsim.__main__ import main
main()
"""
    done = script(text, "show", "map.txt")
    assert (done.returncode, done.stderr) == (130, "")


def test_ctrl_c_inside_the_compiler_reaches_python_callers():
    text = f"""{KERNEL}
import os, signal, time
from numba.core import event
class Swallowing(event.Listener):
    def on_start(self, _):
        try:
            os.kill(os.getpid(), signal.SIGINT)
            time.sleep(0.5)
        except KeyboardInterrupt:
            pass
    def on_end(self, _):
        pass
event.register("numba:compile", Swallowing())
try:
    maps.callback()
except KeyboardInterrupt:
    print("stopped")
"""
    assert script(text).stdout == "stopped\n"


@pytest.mark.parametrize("command", ["route", "path", "options", "odds"])
def test_no_route_is_an_answer_in_json(command):
    Path("map.txt").write_text(".#.")
    answer = json.loads(run(f"{command} map.txt A1 C1 --json", 1).stdout)
    assert answer["route"] is None and "sealed off" in answer["reason"]


@pytest.mark.parametrize(
    ("line", "name"),
    [
        ("show map.txt --plot", "out.svg"),
        ("report map.txt -o", "out.html"),
        ("convert --force map.txt", "out.txt"),
        ("rules house --force -o", "out.toml"),
    ],
)
def test_outputs_write_through_a_link(line, name):
    (target := Path("target")).touch(0o600)
    Path(name).symlink_to(target)
    run(f"{line} {name}")
    assert Path(name).is_symlink() and target.stat().st_size
    assert target.stat().st_mode & 0o777 == 0o600


@pytest.mark.parametrize("read", ["map.txt", "us.txt", "ours.toml", "base.toml"])
@pytest.mark.parametrize("link", [Path.symlink_to, Path.hardlink_to])
def test_no_output_replaces_an_input(read, link):
    Path("us.txt").write_text("Pip: speed 40")
    Path("ours.toml").write_text('extends = "base.toml"')
    Path("base.toml").write_text('extends = "house"')
    before = Path(read).read_text()
    link(Path("out.svg"), read)
    said = refusal("path map.txt A1 C1 --party us.txt --rules ours.toml --plot out.svg")
    assert f"replace {read}" in said and Path(read).read_text() == before


def test_force_does_not_replace_an_input():
    assert "this command reads" in refusal("convert map.txt ./map.txt --force")


def answers(name):
    map = parse_map(
        f"{name}\n[terrain]\n.b...#.\n[legend]\nb: {name}, difficult, like .\n[creatures]\n"
        f"{name}: at A1, side {name}\n{name}x: at E1, side foes"
    )
    mover, other = map.creatures
    finder = Pathfinder(map, mover)
    route, report = finder.route("A1", "D1"), gridsim.report(map)
    with pytest.raises(NoRoute) as caught:
        finder.route("A1", other.name, via="G1")
    tabular = [route, finder.odds(route), finder.options("A1", "D1"), finder.reach("A1"), report]
    tabular += [gridsim.forced_move(map, mover, "east", 5), gridsim.travel(map.creatures, days=1)]
    return tabular, [*report.findings, caught.value]


def test_no_answer_prints_a_terminal_escape():
    tabular, others = answers("{U+001B}[2J{U+009B}Zed")
    printed = "".join(str(each) + repr(each) for each in (*tabular, *others))
    assert "Zed" in printed and printed.replace("\n", "").isprintable()


@pytest.mark.parametrize("start", ["{U+003D}", "+", "-", "@"])
def test_no_name_is_a_formula_in_a_table(start):
    tables = [each.to_pandas() for each in answers(f"{start}SUM(1)")[0]]
    cells = [cell for table in tables for cell in (*table, *table.to_numpy().ravel())]
    named = [cell for cell in cells if isinstance(cell, str) and "SUM(1)" in cell[:9]]
    assert named and not [cell for cell in named if cell[0] in "=+-@"]
