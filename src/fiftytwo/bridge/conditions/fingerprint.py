"""A fingerprint of a tree that was built in Python, by which a job knows it again."""

from hashlib import sha256

from fiftytwo.bridge.conditions.tables import Table
from fiftytwo.bridge.conditions.tree import Kind, Node, walk


def fingerprint(tree: Node) -> str:
    """A digest of its operations and of its counts' values.

    Jobs store this, so it must not change for any tree that a released version can build.
    """
    places: dict[Node, int] = {}
    digest = sha256()
    for place, part in enumerate(walk([tree])):
        places[part] = place
        data = part.data if isinstance(part.data, tuple) else (part.data,)
        digest.update(f"{part.kind.name}{[places[each] for each in part.operands]}".encode())
        # A division's data only says where it was written.
        for item in () if part.kind in (Kind.DIVIDE, Kind.REMAINDER) else data:
            if isinstance(item, Table):
                digest.update(item.values.astype("<i8").tobytes())
            else:
                digest.update(f"{int(item) if isinstance(item, int) else item};".encode())
    return f"Python expression {digest.hexdigest()[:16]}"
