import pytest

from benchmarks.faults.cluster import Cluster
from benchmarks.faults.plan import FEWEST
from benchmarks.faults.run import fault_run
from tests.postgres import PostgresServer


@pytest.mark.timeout(300)
async def test_three_workers_lose_nothing_through_kills_and_restarts_of_postgresql(tmp_path):
    with PostgresServer() as server:
        cluster = Cluster(tmp_path, server, seed=1)
        report = await fault_run(tmp_path, FEWEST, seed=1, host=cluster, outside=False)
    assert not report.verdict.violations, str(report)
    assert all(report.struck[fault] for fault in cluster.kill_every | cluster.outage_every), str(report)
