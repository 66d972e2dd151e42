"""Questions for pupils: on sheets with a separate key, or as a lesson in one web page."""

import lazy_loader

__getattr__, __dir__, __all__ = lazy_loader.attach_stub(__name__, __file__)
