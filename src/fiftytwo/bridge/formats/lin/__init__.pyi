from . import handviewer as handviewer, reader as reader, writer as writer
