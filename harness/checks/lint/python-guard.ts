/**
 * A sitecustomize.py under which Python imports none of these files. `python3 -m flake8` would
 * otherwise start a student's flake8.py. PYTHONSAFEPATH needs Python 3.11, and would also hide a
 * provided script's own modules.
 */
export function pythonGuard(studentsFiles: readonly string[]): string {
  return `
import os, sys
from importlib.machinery import PathFinder

root = os.path.join(os.getcwd(), "")
refused = {root + path for path in ${JSON.stringify(studentsFiles)}}


class Finder(PathFinder):
    @classmethod
    def find_spec(cls, name, path=None, target=None):
        spec = super().find_spec(name, path, target)
        if spec and spec.origin and os.path.abspath(spec.origin) in refused:
            others = [at for at in path or sys.path if not (os.path.abspath(at) + "/").startswith(root)]
            return super().find_spec(name, others, target)
        return spec


sys.meta_path[sys.meta_path.index(PathFinder)] = Finder

# Homebrew's Python finds its packages through a sitecustomize of its own.
sys.path.remove(os.path.dirname(__file__))
own = Finder.find_spec("sitecustomize")
if own:
    exec(own.loader.get_code("sitecustomize"), {"__name__": __name__, "__file__": own.origin})
`;
}
