from . import bri as bri, dge as dge, dlm as dlm, dup as dup
