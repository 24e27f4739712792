"""Putting the parts together."""

from functools import partial

from flask import Flask, Response

from .api.all_routes import ALL_ROUTES
from .api.cors import Cors
from .api.languages import Languages
from .api.problems import answer_errors_as_problems
from .api.spec import openapi_yaml, refusal_codes
from .games.thinking.thinker import Thinker
from .monitoring.metrics import Metrics
from .monitoring.requests import watch_requests
from .settings import CannotStart, Settings
from .storage.driver.engine import connect
from .storage.migrate import migrate
from .storage.push_key import make_push_key_once
from .storage.store import Clock, Store, system_clock
from .web.api_facts import ApiFacts
from .web.mounting import Mounted
from .web.site import site


def create_app(settings: Settings, clock: Clock = system_clock) -> tuple[Flask, Store]:
    """The database is brought up to date first."""
    app = Flask(__name__, static_folder=None)
    store = Store(connect(app, settings.database_url), settings, clock)
    try:
        migrate(store)
        make_push_key_once(store)
    except CannotStart:
        store.engine.dispose()
        raise

    metrics = app.extensions["parcellus_metrics"] = Metrics(store) if settings.metrics_listen else None
    watch_requests(app, store, metrics)
    app.url_map.merge_slashes = False
    for routes in ALL_ROUTES:
        for route in routes:
            app.add_url_rule(route.path, route.handler.__name__, partial(route.respond, store), methods=[route.method])
    spec = partial(openapi_yaml, settings.public_url) if settings.site_path else openapi_yaml
    app.add_url_rule("/openapi.yaml", "spec", lambda: Response(spec(), mimetype="application/yaml"))
    app.extensions["parcellus"] = store
    app.extensions["parcellus_thinker"] = Thinker()
    app.extensions["parcellus_api"] = ApiFacts("/v1", spec, refusal_codes())
    app.register_blueprint(site)
    answer_errors_as_problems(app)
    app.wsgi_app = Languages(app.wsgi_app)  # type: ignore[method-assign]
    _wrap(app, settings)
    return app, store


def _wrap(app: Flask, settings: Settings) -> None:
    """Only what is asked for, so that the rest costs a request nothing."""
    if settings.cors_origins:
        cors = app.extensions["parcellus_cors"] = Cors(app.wsgi_app, settings.cors_origins, settings.site_path)
        app.wsgi_app = cors  # type: ignore[method-assign]
    if settings.site_path:
        app.wsgi_app = Mounted(app.wsgi_app, settings.site_path, app.url_map)  # type: ignore[method-assign]
