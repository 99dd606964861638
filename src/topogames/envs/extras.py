"""A clear message when an optional dependency is missing."""

from importlib import import_module


def require(module: str, extra: str) -> None:
    """Import ``module``, or say which extra installs it."""
    try:
        import_module(module)
    except ModuleNotFoundError as error:
        message = f'this environment needs {module}: pip install ".[{extra}]"'
        raise ModuleNotFoundError(message, name=error.name) from error
