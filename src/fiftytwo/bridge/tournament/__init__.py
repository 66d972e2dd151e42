"""Boards for tournaments: drawn at random, or so that anyone can check that nobody chose them."""

from fiftytwo.bridge.tournament.key_files import read_commitment, read_key, write_key
from fiftytwo.bridge.tournament.scheme import BoardSet, Commitment, Key, Terms, standard_value
from fiftytwo.bridge.tournament.secure import random_boards
from fiftytwo.bridge.tournament.verifying import VerificationError, verify

__all__ = [
    "BoardSet",
    "Commitment",
    "Key",
    "Terms",
    "VerificationError",
    "random_boards",
    "read_commitment",
    "read_key",
    "standard_value",
    "verify",
    "write_key",
]
