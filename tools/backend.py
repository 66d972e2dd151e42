"""The build backend: scikit-build-core, with a compiler from PyPI where the system has none."""

import os

import compiler
from scikit_build_core import build
from scikit_build_core.build import (  # noqa: F401
    build_sdist,
    get_requires_for_build_sdist,
    prepare_metadata_for_build_editable,
    prepare_metadata_for_build_wheel,
)


def get_requires_for_build_wheel(config_settings=None):
    return build.get_requires_for_build_wheel(config_settings) + compiler.requirements()


def get_requires_for_build_editable(config_settings=None):
    return build.get_requires_for_build_editable(config_settings) + compiler.requirements()


def build_wheel(*arguments, **named):
    _choose_compiler()
    return build.build_wheel(*arguments, **named)


def build_editable(*arguments, **named):
    _choose_compiler()
    return build.build_editable(*arguments, **named)


def _choose_compiler():
    if "CMAKE_TOOLCHAIN_FILE" not in os.environ:
        os.environ.update(compiler.settings())
