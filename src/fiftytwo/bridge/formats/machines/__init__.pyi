from . import bigdeal as bigdeal, bri as bri, dge as dge, dlm as dlm, dup as dup
