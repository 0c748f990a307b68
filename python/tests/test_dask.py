import json
import os
import signal

from distributed import Client, LocalCluster
from grade_with_dask import grade


def test_no_result_is_lost_or_doubled_when_a_worker_is_killed(command):
    lines = command("generate", "--count=6000", "--size=12", "--length=40").stdout.splitlines()
    lines[1234] = '{"map": "broken"}'
    expected = [json.loads(line) for line in command("solve", stdin="\n".join(lines)).stdout.splitlines()]
    options = {"n_workers": 2, "threads_per_worker": 1, "host": "127.0.0.1", "dashboard_address": "127.0.0.1:0"}
    with LocalCluster(**options) as cluster, Client(cluster) as client:
        processes, found = client.run(os.getpid), []
        for result in grade(client, lines, chunk=100, in_flight=20):
            found.append(result)
            if len(found) == 2000:
                holdings = client.has_what()
                victim = max(holdings, key=lambda worker: len(holdings[worker]))
                os.kill(processes[victim], signal.SIGKILL)
        assert victim not in client.nthreads()
    assert found.pop(1234)["status"] == expected.pop(1234)["status"] == "invalid"
    assert found == expected
