"""Real Sentinel sets and clusters on loopback, all with TLS and a password."""

import subprocess
from urllib.parse import quote

import redis

from support.processes import DURABLE, Redis, free_port, until

PASSWORD = "p@ss/word#1"
LOGIN = f":{quote(PASSWORD, safe='')}@"
SERVICE = "campaigns"
SLOTS = 16384


def make_certificate(openssl, folder):
    """One self-signed pair serves every server, and as its own authority."""
    words = "req -x509 -nodes -newkey ec -pkeyopt ec_paramgen_curve:prime256v1 -days 2 "
    words += "-subj /CN=test -addext subjectAltName=IP:127.0.0.1 -keyout key.pem -out cert.pem"
    subprocess.run([openssl, *words.split()], cwd=folder, check=True, capture_output=True)
    return folder / "cert.pem"


class Node(Redis):
    def __init__(self, folder, certificate, *options):
        self.folder, self.certificate, self.options = folder, certificate, options
        self.port = free_port()
        self.address = f"127.0.0.1:{self.port}"
        self.url = f"rediss://{LOGIN}{self.address}?ssl_ca_certs={certificate}"
        self.client = redis.Redis.from_url(self.url, protocol=2)
        self.client.response_callbacks.pop("CLUSTER INFO", None)
        self.start()

    def listening(self):
        return [
            *("--bind", "127.0.0.1", "--port", 0, "--tls-port", self.port),
            *("--tls-cert-file", self.certificate, "--tls-ca-cert-file", self.certificate),
            *("--tls-key-file", self.certificate.with_name("key.pem")),
            *("--tls-auth-clients", "no", "--tls-replication", "yes", "--tls-cluster", "yes"),
            *("--requirepass", PASSWORD),
        ]

    def arguments(self):
        syncing = ("--masterauth", PASSWORD, "--repl-diskless-sync-delay", 0)
        return [*self.listening(), *syncing, "--save", "", *DURABLE, *self.options]

    def ask(self, *words):
        return self.client.execute_command(*words)

    def in_step(self, replicas):
        info = self.client.info("replication")
        return sum(info.get(f"slave{n}", {}).get("state") == "online" for n in range(9)) == replicas


class _Sentinel(Node):
    def arguments(self):
        (self.folder / "sentinel.conf").write_text("\n".join(self.options))
        return ["sentinel.conf", "--sentinel", *self.listening()]


class Nodes:
    def __init__(self, scratch, certificate):
        self.scratch, self.certificate, self.started = scratch, certificate, []

    def start(self, *options, kind=Node):
        self.started.append(kind(self.scratch(), self.certificate, *options))
        return self.started[-1]

    def url(self, topology, nodes, path=""):
        hosts = ",".join(node.address for node in nodes)
        return f"rediss+{topology}://{LOGIN}{hosts}{path}?ssl_ca_certs={self.certificate}"

    def kill(self):
        for node in self.started:
            node.kill()


class SentinelSet:
    def __init__(self, nodes, replicas, sentinels):
        self.primary = nodes.start()
        following = ("--replicaof", "127.0.0.1", self.primary.port)
        self.replicas = [nodes.start(*following) for _ in range(replicas)]
        until(lambda: self.primary.in_step(replicas), "the replicas")
        lines = [
            f"sentinel monitor {SERVICE} 127.0.0.1 {self.primary.port} {sentinels // 2 + 1}",
            f'sentinel auth-pass {SERVICE} "{PASSWORD}"',
            f"sentinel down-after-milliseconds {SERVICE} 60000",
            f"sentinel failover-timeout {SERVICE} 3000",
        ]
        self.sentinels = [nodes.start(*lines, kind=_Sentinel) for _ in range(sentinels)]
        until(lambda: all(map(self._ready, self.sentinels)), "the sentinels to meet")
        self.url = nodes.url("sentinel", self.sentinels, f"/{SERVICE}")
        self.url += f"&sentinel_password={quote(PASSWORD, safe='')}"

    def _ready(self, sentinel):
        state = sentinel.client.sentinel_master(SERVICE)
        known = sentinel.client.sentinel_slaves(SERVICE)
        met = state["num-other-sentinels"] == len(self.sentinels) - 1
        return met and [each["master-link-status"] for each in known] == ["ok"] * len(self.replicas)

    def lose_primary(self):
        """Kill it, and wait for the sentinels to notice and promote a replica by themselves."""
        self.primary.kill()
        # Patient until now and afterwards, so that a busy machine causes no other failover.
        self._be_patient_for(1000)
        [self.primary] = until(self._promoted, "a failover")
        self.replicas.remove(self.primary)
        self._be_patient_for(60000)

    def _promoted(self):
        ports = {each.client.sentinel_master(SERVICE)["port"] for each in self.sentinels}
        return [replica for replica in self.replicas if ports == {replica.port}]

    def _be_patient_for(self, milliseconds):
        for each in self.sentinels:
            each.client.sentinel_set(SERVICE, "down-after-milliseconds", milliseconds)


class Cluster:
    """Three primaries, each with a replica."""

    def __init__(self, nodes):
        buses = [free_port() for _ in range(6)]
        on = ("--cluster-enabled", "yes", "--cluster-allow-replica-migration", "no")
        everyone = [nodes.start(*on, "--cluster-port", bus) for bus in buses]
        self.primaries = everyone[:3]
        self.ids = {node: node.ask("CLUSTER", "MYID") for node in everyone}
        for n, node in enumerate(self.primaries):
            node.ask("CLUSTER", "SET-CONFIG-EPOCH", n + 1)
            node.ask("CLUSTER", "ADDSLOTSRANGE", n * SLOTS // 3, (n + 1) * SLOTS // 3 - 1)
        for n, node in enumerate(everyone):
            for other, bus in zip(everyone[:n], buses, strict=False):
                node.ask("CLUSTER", "MEET", "127.0.0.1", other.port, bus)
        for primary, replica in zip(self.primaries, everyone[3:], strict=True):
            until(lambda: self.ids[primary] in replica.ask("CLUSTER", "NODES"), "gossip")  # noqa: B023
            replica.ask("CLUSTER", "REPLICATE", self.ids[primary])
        until(lambda: all(map(self._ready, self.primaries)), "the cluster")
        self.url = nodes.url("cluster", self.primaries)

    def _ready(self, primary):
        return b"cluster_state:ok" in primary.ask("CLUSTER", "INFO") and primary.in_step(1)

    def migration(self, key):
        """Moves a key's slot to the next primary as redis-cli does, pausing after each step."""
        slot = self.primaries[0].ask("CLUSTER", "KEYSLOT", key)
        [source] = [each for each in self.primaries if each.ask("CLUSTER", "COUNTKEYSINSLOT", slot)]
        target = self.primaries[(self.primaries.index(source) + 1) % 3]
        target.ask("CLUSTER", "SETSLOT", slot, "IMPORTING", self.ids[source])
        source.ask("CLUSTER", "SETSLOT", slot, "MIGRATING", self.ids[target])
        yield
        while keys := source.ask("CLUSTER", "GETKEYSINSLOT", slot, 1):
            where = ("127.0.0.1", target.port, keys[0], 0, 30000)
            source.ask("MIGRATE", *where, "AUTH", PASSWORD)
            yield
        for node in (target, source):
            node.ask("CLUSTER", "SETSLOT", slot, "NODE", self.ids[target])
        assert target.client.exists(key)
