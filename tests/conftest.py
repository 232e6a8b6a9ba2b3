import os
from pathlib import Path

import pytest
from hypothesis import HealthCheck, settings
from jinja2 import FileSystemBytecodeCache

from companion.store.database import Store
from companion.web.app import create_app

settings.register_profile(
    "seeded",
    derandomize=True,
    deadline=None,
    database=None,
    suppress_health_check=list(HealthCheck),
)
settings.load_profile("seeded")


@pytest.fixture
def store(tmp_path):
    return Store(tmp_path / "data")


@pytest.fixture(scope="session")
def compiled_templates(tmp_path_factory):
    """Compiling them again for each app would take longer than the tests."""
    return FileSystemBytecodeCache(tmp_path_factory.mktemp("templates"))


@pytest.fixture
def app(store, compiled_templates):
    app = create_app(store)
    app.jinja_env.bytecode_cache = compiled_templates
    app.config.update(TESTING=True, WTF_CSRF_ENABLED=False)
    return app


@pytest.fixture
def client(app):
    return app.test_client()


@pytest.fixture(scope="session")
def samples():
    folder = os.environ.get("COMPANION_SAMPLES")
    if not folder:
        pytest.skip("COMPANION_SAMPLES does not name the folder of outside samples")
    return Path(folder)
