"""Run Schemathesis against `openapi.yaml`: `python -m benchmarks.api_fuzz`.

No answer may be a 5xx, or have a status, a media type or a body that the file does not describe.
"""

import os
import subprocess
import sys
import tempfile
from pathlib import Path

import click

from tests.harness.hooks import Hook
from tests.harness.processes import Server, Web

ROOT = Path(__file__).parents[1]
CHECKS = (
    "not_a_server_error",
    "status_code_conformance",
    "content_type_conformance",
    "response_headers_conformance",
    "response_schema_conformance",
)


@click.command(context_settings={"ignore_unknown_options": True})
@click.option("--examples", default=10, show_default=True, help="For each operation")
@click.option("--seed", default=1, show_default=True)
@click.option("--phases", default="fuzzing", show_default=True, help="Add coverage for every boundary value")
@click.argument("more", nargs=-1, type=click.UNPROCESSED)
def main(examples, seed, phases, more):
    """MORE goes to `schemathesis run`."""
    # Outside local mode, this server may not even call the mock. The local one only sets the scene.
    public = {"local": False, "api_keys": ["fuzz"], "requests_per_second": 0, "log_level": "warning"}
    with (
        Server(**public, think_ms=1, max_events=300) as server,
        Web(server.redis_url) as backstage,
        Hook() as mock,
        tempfile.TemporaryDirectory() as folder,
    ):
        hooks = {
            "SCHEMATHESIS_HOOKS": "benchmarks.api_fuzz_hooks",
            "PYTHONPATH": str(ROOT),
            "NO_PROXY": "*",
            "FUZZ_BACKSTAGE": backstage.url,
            "FUZZ_MOCK": mock.url,
        }
        command = [
            *(Path(sys.executable).with_name("schemathesis"), "run", ROOT / "openapi.yaml"),
            *("--url", server.url, "--header", "X-API-Key: fuzz", "--max-redirects", "0"),
            *("--checks", ",".join(CHECKS), "--phases", phases, "--max-examples", str(examples)),
            *("--seed", str(seed), "--generation-database", "none", "--no-shrink", "--continue-on-failure"),
            *("--suppress-health-check", "all", "--warnings", "off", "--request-timeout", "60", *more),
        ]
        status = subprocess.run(command, cwd=folder, env=os.environ | hooks, check=False).returncode
        errors = [line for line in server.log.splitlines() if '"level":"error"' in line]
    print(*errors, sep="\n")
    sys.exit(status or bool(errors))


if __name__ == "__main__":
    main()
