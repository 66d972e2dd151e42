"""Prints a digest of all that some seeded commands write, so that systems can be compared."""

import shlex
import subprocess
import sysconfig
from hashlib import sha256
from pathlib import Path
from tempfile import TemporaryDirectory

COMMANDS = [
    "bridge deal -n 5000 --seed 1 --format oneline",
    "bridge deal -n 500 --seed 2 --where 'hcp(south) >= 24 and spades(south) == 7'",
    "bridge deal -n 3 --seed 3 --auction 1NT-2C --bid --analyse -o a.pbn -o a.lin -o a.dup",
    "bridge deal -n 100000 --seed 4 --example partner-of-1nt",
    "bridge odds --where 'hcp(north) + hcp(south) >= 33'",
    "bridge convert a.pbn -o a.html -o a.csv -o a.json",
    "bridge game --seed 1999 --games 3",
    "freecell solve 617",
    "freecell sweep 1-300 --moves --format jsonl --job job",
]


def main() -> None:
    program = Path(sysconfig.get_path("scripts"), "fiftytwo")
    with TemporaryDirectory() as folder:
        for command in COMMANDS:
            done = subprocess.run([program, *shlex.split(command)], cwd=folder, capture_output=True)
            if done.returncode:
                raise SystemExit(f"{command}: {done.stderr.decode()}")
            print(sha256(done.stdout).hexdigest()[:16], command)
        for name in sorted(path.name for path in Path(folder).glob("a.*")):
            print(sha256(Path(folder, name).read_bytes()).hexdigest()[:16], name)


if __name__ == "__main__":
    main()
