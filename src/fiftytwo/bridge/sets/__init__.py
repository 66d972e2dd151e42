"""Sets of boards: the specs that deal them, and the store that keeps them with their history."""

import lazy_loader

__getattr__, __dir__, __all__ = lazy_loader.attach_stub(__name__, __file__)
