from .changes import edited as edited
from .redealing import filled as filled, redealt as redealt
