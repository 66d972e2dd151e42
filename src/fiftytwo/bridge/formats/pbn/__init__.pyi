from . import reader as reader, writer as writer
