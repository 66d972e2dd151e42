"""Bridge: hands, boards and point counts, dealing to order, odds, and double-dummy analysis."""

import lazy_loader

__getattr__, __dir__, __all__ = lazy_loader.attach_stub(__name__, __file__)
