"""Real Redis servers on loopback, with TLS and passwords: alone, under Sentinels, or as a cluster."""

import socket
import subprocess
from contextlib import ExitStack, suppress
from urllib.parse import quote, urlencode

from redis import Redis, RedisError
from redis.backoff import NoBackoff
from redis.retry import Retry

from cli.launcher.child import Child
from cli.launcher.redis_program import redis_environment, redis_program
from tests.harness.waiting import wait_until

PASSWORD, SENTINEL_PASSWORD = "a:c/o@r;n", "chest&nut"
_SLOTS = 16384
_CLUSTERED = ["cluster-enabled yes", "tls-cluster yes", "cluster-node-timeout 2000"]


def free_port():
    with socket.create_server(("127.0.0.1", 0)) as listener:
        return listener.getsockname()[1]


def make_certificate(folder):
    """A self-signed certificate for 127.0.0.1, and its key."""
    certificate, key = folder / "certificate.pem", folder / "key.pem"
    request = "openssl req -x509 -nodes -days 2 -newkey ec -pkeyopt ec_paramgen_curve:P-256 -subj /CN=tests"
    files = ["-addext", "subjectAltName=IP:127.0.0.1", "-out", certificate, "-keyout", key]
    subprocess.run([*request.split(), *files], check=True, capture_output=True)
    return certificate, key


class Node(Child):
    def __init__(self, folder, certificate, key, lines, *flags, password=PASSWORD):
        self.port = free_port()
        folder = folder / str(self.port)
        folder.mkdir()
        tls = [f"tls-cert-file {certificate}", f"tls-key-file {key}", f"tls-ca-cert-file {certificate}"]
        place = [
            "bind 127.0.0.1",
            "port 0",
            f"tls-port {self.port}",
            "tls-auth-clients no",
            "tls-replication yes",
        ]
        (folder / "redis.conf").write_text("\n".join([*place, *tls, f"requirepass {password}", *lines, ""]))
        command = [str(redis_program()), str(folder / "redis.conf"), *flags]
        super().__init__(
            "redis", command, environment=redis_environment(), log=folder / "redis.log", folder=folder
        )
        trust = {"ssl": True, "ssl_ca_certs": str(certificate), "password": password}
        self.client = Redis("127.0.0.1", self.port, retry=Retry(NoBackoff(), 0), protocol=2, **trust)

    def start(self):
        super().start()
        wait_until(self._answers)

    def _answers(self):
        assert self.running, self.log.read_text()
        with suppress(RedisError):
            return self.client.ping()

    def fact(self, name):
        with suppress(RedisError):  # A failover disconnects every client.
            return self.client.info().get(name)

    def wait_until_in_step(self):
        wait_until(lambda: self.fact("master_link_status") == "up", 60)


class Redises(ExitStack):
    """Starts servers, and kills them all on leaving."""

    def __init__(self, folder):
        super().__init__()
        self._folder = folder
        self.certificate, self._key = make_certificate(folder)

    def url(self, scheme, nodes, path="", **query):
        places = ",".join(f"127.0.0.1:{node.port}" for node in nodes)
        query = urlencode({"ssl_ca_certs": self.certificate} | query)
        return f"{scheme}://:{quote(PASSWORD, safe='')}@{places}/{path}?{query}"

    def server(self, *lines):
        durable = ["appendonly yes", "appendfsync always", 'save ""', "repl-diskless-sync-delay 0"]
        return self._start([*durable, f"masterauth {PASSWORD}", *lines])

    def replica_of(self, primary):
        replica = self.server(f"replicaof 127.0.0.1 {primary.port}")
        replica.wait_until_in_step()
        return replica

    def sentinels_for(self, primary, name):
        watching = [
            f"sentinel monitor {name} 127.0.0.1 {primary.port} 2",
            f"sentinel auth-pass {name} {PASSWORD}",
            f"sentinel down-after-milliseconds {name} 2000",
            f"sentinel failover-timeout {name} 5000",
        ]
        sentinels = [self._start(watching, "--sentinel", password=SENTINEL_PASSWORD) for _ in range(3)]
        for sentinel in sentinels:
            wait_until(lambda one=sentinel: one.client.sentinel_master(name)["num-other-sentinels"] == 2, 60)
        return sentinels

    def cluster(self):
        """Three primaries, and a replica of each in the same order."""
        buses = [free_port() for _ in range(6)]
        nodes = [self.server(*_CLUSTERED, f"cluster-port {bus}") for bus in buses]
        primaries, replicas = nodes[:3], nodes[3:]
        for n, primary in enumerate(primaries):
            primary.client.cluster("ADDSLOTSRANGE", n * _SLOTS // 3, (n + 1) * _SLOTS // 3 - 1)
            primary.client.cluster("SET-CONFIG-EPOCH", n + 1)
        for node in nodes[1:]:
            node.client.cluster("MEET", "127.0.0.1", nodes[0].port, buses[0])
        wait_until(lambda: all(node.client.cluster("INFO")["cluster_state"] == "ok" for node in nodes), 60)
        for primary, replica in zip(primaries, replicas, strict=True):
            replica.client.cluster("REPLICATE", primary.client.cluster("MYID"))
            replica.wait_until_in_step()
        wait_until(lambda: all(_replicas_known_to(node) == 3 for node in nodes), 60)
        return primaries, replicas

    def join(self, member):
        """A primary with no slot, added to the cluster that `member` is in."""
        node = self.server(*_CLUSTERED, f"cluster-port {free_port()}", "cluster-allow-replica-migration no")
        node.client.cluster(
            "MEET", "127.0.0.1", member.port, member.client.config_get("cluster-port")["cluster-port"]
        )
        wait_until(lambda: node.client.cluster("INFO")["cluster_state"] == "ok", 60)
        return node

    def _start(self, lines, *flags, **more):
        node = Node(self._folder, self.certificate, self._key, lines, *flags, **more)
        self.callback(node.kill)
        node.start()
        return node


def _replicas_known_to(node):
    return sum("slave" in other["flags"] for other in node.client.execute_command("CLUSTER NODES").values())
