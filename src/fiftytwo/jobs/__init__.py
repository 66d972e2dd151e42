"""Running work in numbered chunks: on threads or a cluster, and in a folder that outlasts a crash.

Nothing here knows either game. Programs start jobs with the `job` and `client` arguments of the
calls in `fiftytwo.bridge` and `fiftytwo.freecell`.
"""

import lazy_loader

__getattr__, __dir__, __all__ = lazy_loader.attach_stub(__name__, __file__)
