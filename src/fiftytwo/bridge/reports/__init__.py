"""What a result says, as text and charts. Its JSON is its own `to_json`."""

import lazy_loader

__getattr__, __dir__, __all__ = lazy_loader.attach_stub(__name__, __file__)
