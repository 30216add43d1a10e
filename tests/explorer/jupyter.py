"""A real JupyterLab on loopback, and Chromium looking at a notebook in it."""

import json
import os
import secrets
import subprocess
import sys
import time
from contextlib import contextmanager

from tests.explorer.browser import PATIENCE, chromium, python_path

_SETTINGS = {
    "apputils-extension/notification": {"fetchNews": "false", "checkForUpdates": False},
    "notebook-extension/tracker": {"windowingMode": "none"},
    "docmanager-extension/plugin": {"autosave": False},
}


def own_jupyter(home):
    """Variables that give Jupyter a home of its own, where "python3" is this interpreter."""
    kernel = home / "data/kernels/python3/kernel.json"
    kernel.parent.mkdir(parents=True)
    argv = [sys.executable, "-m", "ipykernel_launcher", "-f", "{connection_file}"]
    kernel.write_text(json.dumps({"argv": argv, "display_name": "Python 3", "language": "python"}))
    folders = {
        "JUPYTER_PATH": "data",
        "JUPYTER_DATA_DIR": "data",
        "JUPYTER_CONFIG_DIR": "config",
        "JUPYTER_RUNTIME_DIR": "runtime",
        "JUPYTERLAB_SETTINGS_DIR": "settings",
        "JUPYTERLAB_WORKSPACES_DIR": "workspaces",
        "IPYTHONDIR": "ipython",
    }
    variables = {name: str(home / folder) for name, folder in folders.items()}
    return variables | {"PYTHONPATH": python_path()}


@contextmanager
def notebook_page(home, cells, **context):
    """A page with a notebook of these cells open, and its kernel ready."""
    with chromium("anywidget", "jupyterlab") as browser, _server(home) as address:
        import nbformat

        notebook = nbformat.v4.new_notebook(cells=list(map(nbformat.v4.new_code_cell, cells)))
        notebook.metadata.kernelspec = {"name": "python3", "display_name": "Python 3"}
        nbformat.write(notebook, home / "test.ipynb")
        page = browser.new_page(viewport={"width": 1400, "height": 1000}, **context)
        page.set_default_timeout(PATIENCE * 1000)
        page.goto(address())
        page.wait_for_function(
            """() => {
                const notebook = window.jupyterapp?.shell.currentWidget;
                const kernel = notebook?.sessionContext?.session?.kernel;
                return kernel?.connectionStatus === "connected" && kernel.status === "idle";
            }"""
        )
        page.locator("#jupyterlab-splash").wait_for(state="detached")
        page.evaluate("jupyterapp.shell.collapseLeft()")
        yield page


def run_cell(page, index, source):
    """Run this code in a cell, and give what it printed or raised."""
    outputs = page.evaluate(
        """async ([index, source]) => {
            const notebook = jupyterapp.shell.currentWidget.content;
            const cell = notebook.widgets[index].model;
            cell.sharedModel.setSource(source);
            notebook.activeCellIndex = index;
            await jupyterapp.commands.execute("notebook:run-cell");
            return cell.toJSON().outputs;
        }""",
        [index, source],
    )
    return "".join("".join(each.get("text", each.get("evalue", ""))) for each in outputs).strip()


@contextmanager
def _server(home):
    """Starts JupyterLab, and gives a function that waits for the notebook's address."""
    token, log = secrets.token_hex(), home / "jupyter.log"
    for plugin, settings in _SETTINGS.items():
        file = home / f"settings/@jupyterlab/{plugin}.jupyterlab-settings"
        file.parent.mkdir(parents=True, exist_ok=True)
        file.write_text(json.dumps(settings))
    command = [
        *(sys.executable, "-m", "jupyterlab", "--no-browser", "--allow-root", "--ip=127.0.0.1"),
        *("--port=0", "--expose-app-in-browser", "--LabApp.extension_manager=readonly"),
        "--LabApp.news_url=",
        "--LabApp.check_for_updates_class=jupyterlab.NeverCheckForUpdate",
        "--ServerApp.jpserver_extensions=jupyter_lsp=False",
    ]
    variables = os.environ | own_jupyter(home) | {"JUPYTER_TOKEN": token}
    with log.open("w") as output:
        server = subprocess.Popen(command, cwd=home, env=variables, stdout=output, stderr=output)

    def address():
        deadline = time.monotonic() + PATIENCE
        while "Control-C" not in log.read_text():
            assert server.poll() is None and time.monotonic() < deadline, log.read_text()
            time.sleep(0.1)
        port = json.loads(next(home.glob("runtime/jpserver-*.json")).read_text())["port"]
        return f"http://127.0.0.1:{port}/lab/tree/test.ipynb?token={token}"

    try:
        yield address
    finally:
        server.terminate()
        try:
            server.wait(20)
        except subprocess.TimeoutExpired:
            server.kill()
