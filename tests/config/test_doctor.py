import pytest

from tests.support.site import Site, free_port

pytestmark = pytest.mark.slow


def doctor(site, wait="60", **environment):
    kept, site.environment = site.environment, site.environment | {"LC_ALL": "C.UTF-8", **environment}
    try:
        done = site.run("doctor", "--wait", wait, check=False)
    finally:
        site.environment = kept
    assert "Traceback" not in done.stderr
    return done.returncode, done.stdout


def test_a_running_site_is_healthy_and_the_probe_leaves_nothing_behind(site):
    code, report = doctor(site)
    assert code == 0, report
    assert all(f"ok    {part}" in report for part in ("Database", "Workers", "Bot desk"))
    assert "no duty phone" in report
    assert site.python("print(Lane.objects.count())") == "0"


def test_each_broken_part_comes_with_its_remedy_and_no_secret(tmp_path):
    with Site(tmp_path) as site:
        dead = {"base_url": f"http://127.0.0.1:{free_port()}/v1", "model": "m", "api_key": "hush-hush"}
        qq = {"platform": "onebot", "credentials": {"access_token": "hush-hush"}}
        site.apply(providers={"main": dead}, bots={"tg": {"platform": "telegram"}, "qq": qq})
        code, report = doctor(site, wait="0.2")
    assert code == 1
    assert all(f"FAIL  {part}" in report for part in ("Workers", "Provider main", "Bot tg", "Bot qq"))
    assert all(mend in report for mend in ("groupdesk serve", "API key", "/ws/onebot/qq/", "createsuperuser"))
    assert "hush-hush" not in report


def test_a_dead_database_and_broker_are_named(tmp_path):
    database, broker = (
        f"{scheme}://me:hush-hush@127.0.0.1:{free_port()}/0" for scheme in ("postgres", "redis")
    )
    with Site(tmp_path) as site:
        code, report = doctor(site, DATABASE_URL=database, REDIS_URL=broker)
    assert (code, "DATABASE_URL" in report, "REDIS_URL" in report) == (1, True, True)
    assert "hush-hush" not in report


def test_scaled_out_it_tells_a_missing_beat_from_missing_workers(scaled_site):
    assert doctor(scaled_site)[0] == 0
    beat = next(each for each in scaled_site.processes if "beat" in each.args)
    beat.kill()
    beat.wait()
    report = doctor(scaled_site, wait="8")[1]
    assert ("ok    Workers" in report, "groupdesk beat" in report) == (True, True)
