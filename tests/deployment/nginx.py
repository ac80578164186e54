"""A real nginx on loopback, which runs the configuration that the manual gives."""

import grp
import os
import re
import socket
from contextlib import contextmanager
from pathlib import Path

from cli.launcher.child import Child
from tests.harness.redises import free_port, make_certificate
from tests.harness.waiting import wait_until

MANUAL = Path(__file__).parents[2] / "docs/production.md"


@contextmanager
def proxying(nginx, folder, web_ports):
    """Gives the proxy's URL. Only the addresses and the certificate differ from the manual's."""
    (sample,) = re.findall(r"```nginx\n(.*?)```", MANUAL.read_text(encoding="utf-8"), re.DOTALL)
    port, (certificate, key) = free_port(), make_certificate(folder)
    for pattern, values in {
        r"(?<=listen )443": [f"127.0.0.1:{port}"],
        r"(?<=server )[\w.]+:\d+": [f"127.0.0.1:{web}" for web in web_ports],
        r"/etc/ssl/[^;]+": [str(certificate), str(key)],
    }.items():
        found = re.findall(pattern, sample)
        for theirs, ours in zip(found, values, strict=True):
            sample = sample.replace(theirs, ours, 1)
    folders = "".join(
        f"{use}_temp_path {folder};" for use in ("client_body", "proxy", "fastcgi", "uwsgi", "scgi")
    )
    # Only root may name a user, and conda-forge's build would otherwise look for a group that Debian lacks.
    user = f"user root {grp.getgrgid(0).gr_name};" if os.geteuid() == 0 else ""
    alone = f"{user} daemon off; master_process off; pid {folder}/nginx.pid; events {{}}"
    (folder / "nginx.conf").write_text(f"{alone} http {{ access_log off; {folders}\n{sample} }}")
    command = [nginx, "-p", str(folder), "-e", "stderr", "-c", str(folder / "nginx.conf")]
    child = Child("nginx", command, log=folder / "nginx.log")
    child.start()
    try:
        wait_until(lambda: _listens(port) or not child.running)
        assert child.running, child.log.read_text()
        yield f"https://127.0.0.1:{port}"
    finally:
        child.kill()


def _listens(port):
    with socket.socket() as probe:
        return probe.connect_ex(("127.0.0.1", port)) == 0
