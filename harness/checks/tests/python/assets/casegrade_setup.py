"""What an imported suite needs before its tests: Gradescope's folders, and a setup command."""
import os
import re

AUTOGRADER = re.compile(rb"(?<![\w./-])/autograder(?![\w.-])")
FOLDER = ".casegrade/autograder"
LOG_LINES = 10


def prepare(plan, report):
    # Tests that leave something for the wanted ones. They run too, and do not count.
    if report.is_only:
        report.names.update(os.environ.get("CASEGRADE_RUN_FIRST", "").splitlines())
    command = os.environ.get("CASEGRADE_SETUP", "")
    report.setup_failure = set_up(plan["namingAutograder"], plan["own"], command)


def set_up(naming_autograder, own, command):
    """Gives the first words of a command that failed."""
    if naming_autograder or "/autograder" in command:
        make_autograder_folder(own)
    for path in naming_autograder:
        with open(path, "rb") as file:
            text = file.read()
        with open(path, "wb") as file:
            file.write(relocated(text))
    return run_command(relocated(os.fsencode(command))) if command else None


def relocated(text):
    """Nothing can be made in the root folder, so the instructor's files are pointed at ours."""
    return AUTOGRADER.sub(lambda _: os.fsencode(os.path.abspath(FOLDER)), text)


def make_autograder_folder(own):
    import shutil

    for name in ("submission", "results"):
        os.makedirs(f"{FOLDER}/{name}")
    os.symlink("../..", f"{FOLDER}/source")
    # Not links: suites copy these files to source/, and a file cannot be copied onto itself.
    for path in own:
        os.makedirs(os.path.dirname(f"{FOLDER}/submission/{path}"), exist_ok=True)
        shutil.copy(path, f"{FOLDER}/submission/{path}")


def run_command(command):
    import importlib
    import shutil
    import subprocess
    import tempfile

    # Not a pipe, which a server that the command starts would keep open.
    with tempfile.TemporaryFile() as log:
        words = [shutil.which("bash") or "sh", "-c", command]
        code = subprocess.call(words, stdin=subprocess.DEVNULL, stdout=log, stderr=log)
        log.seek(0)
        lines = log.read(4000).decode(errors="replace").splitlines()[:LOG_LINES]
    importlib.invalidate_caches()
    return "\n".join(["The setup before the tests failed:", *lines]) if code and lines else None
