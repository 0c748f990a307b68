import json
import os
import signal

from distributed import Client, LocalCluster
from grade_with_dask import grade


def test_results_are_the_commands_even_when_a_worker_is_killed(command, tmp_path, monkeypatch):
    lines = command("generate", "--count=6000", "--size=12", "--length=40").stdout.splitlines()
    lines[1234] = '\n{"id": "bad", "map": "broken"}\n'
    lines[4321] = '{"map_file": "a.map", "snake": [[0, 0]], "goal": [0, 1]}'
    lines[4322] = lines[4321].replace("a.map", "missing.map")
    (tmp_path / "levels").mkdir()
    (tmp_path / "levels/a.map").write_text("type octile\nheight 1\nwidth 2\nmap\n..\n")
    (tmp_path / "levels/a.jsonl").write_text("\n".join(lines), "utf-8-sig", newline="\r\n")
    monkeypatch.chdir(tmp_path)
    paths = ["levels/a.jsonl", "levels/a.map"]
    expected = [json.loads(line) for line in command("solve", *paths).stdout.splitlines()]
    options = {"n_workers": 2, "threads_per_worker": 1, "host": "127.0.0.1", "dashboard_address": "127.0.0.1:0"}
    with LocalCluster(**options) as cluster, Client(cluster) as client:
        processes, found = client.run(os.getpid), []
        for result in grade(client, paths, size=100, in_flight=20):
            found.append(result)
            if len(found) == 2000:
                holdings = client.has_what()
                victim = max(holdings, key=lambda worker: len(holdings[worker]))
                os.kill(processes[victim], signal.SIGKILL)
        assert victim not in client.nthreads()
    assert (found[1234]["id"], found[4321]["moves"], len(found)) == ("bad", 1, 6001)
    assert found == expected
