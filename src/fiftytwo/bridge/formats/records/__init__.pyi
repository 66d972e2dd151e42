from . import rbn as rbn, usebio as usebio
