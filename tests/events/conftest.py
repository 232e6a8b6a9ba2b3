import pytest
from jinja2 import FileSystemBytecodeCache


@pytest.fixture
def app(app, tmp_path_factory):
    """Compiling the templates afresh would be most of each test's time."""
    app.jinja_env.bytecode_cache = FileSystemBytecodeCache(str(tmp_path_factory.getbasetemp()))
    return app
