import shutil

import pytest

from tests.support.site import Site, first_data_folder

pytestmark = pytest.mark.slow

CREW = {
    "kind": "webhook",
    "url": "http://127.0.0.1/",
    "secret": "hush-hush",
    "headers": {"X-Key": "hush-hush"},
}
SECRET = "print(OrderTarget.objects.get().secret)"


@pytest.fixture
def stopped(tmp_path):
    shutil.copytree(first_data_folder()[0], tmp_path / "data")
    with Site(tmp_path, LC_ALL="C.UTF-8") as site:
        site.apply(order_targets={"crew": CREW})
        site.key = tmp_path / "data" / "secret_key"
        yield site


def refusal(site, *command):
    process = site.start(*command)
    assert process.wait(60) == 1
    log = site.log
    (site.folder / "log").unlink()
    assert "Traceback" not in log
    return log


def test_a_lost_key_is_not_replaced_and_the_site_runs_once_it_is_back(stopped):
    key = stopped.key.read_text()
    stopped.key.unlink()
    for command in (["serve", "--port", str(stopped.port)], ["backup", "site.zip"], ["doctor"]):
        said = refusal(stopped, *command)
        assert all(words in said for words in (f"missing: {stopped.key}", "unzip -p", "forget_secrets"))
    assert not stopped.key.exists()

    stopped.key.write_text(key)
    assert "nothing to forget" in stopped.run("forget_secrets", "--yes").stdout
    assert stopped.python(SECRET) == "hush-hush"


def test_a_wrong_key_is_refused_with_the_secrets_that_it_does_not_open(stopped):
    stopped.environment["GROUPDESK_SECRET_KEY"] = "another"
    for command in (["serve", "--port", str(stopped.port)], ["doctor"]):
        said = refusal(stopped, *command)
        assert all(words in said for words in ("key in GROUPDESK_SECRET_KEY", "“crew”: signing secret"))


def test_whoever_has_lost_the_key_for_good_forgets_the_secrets_and_keeps_the_rest(stopped):
    stopped.key.unlink()
    assert "Nothing was changed" in refusal(stopped, "forget_secrets")
    assert not stopped.key.exists()

    assert "“crew”: extra headers" in stopped.run("forget_secrets", "--yes").stdout
    assert stopped.python(f"{SECRET}; print(Bot.objects.get().slug)").split() == ["None", "desk"]
    stopped.apply(order_targets={"crew": CREW})
    assert stopped.python(SECRET) == "hush-hush"
