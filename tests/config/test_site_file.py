import re

import pytest
from django.core.management import CommandError, call_command
from django.db import connection

from agents.models import Provider
from bots.models import Bot
from tests.support.site import ROOT


@pytest.fixture
def apply(db, tmp_path):
    def apply(content):
        path = tmp_path / "site.yaml"
        path.write_bytes(content if isinstance(content, bytes) else content.encode())
        call_command("apply", str(path))

    return apply


def test_the_smallest_site_file_makes_a_working_bot(apply):
    apply("bots: {desk: {platform: api}}")
    bot = Bot.objects.get()
    assert (bot.slug, bot.enabled, bot.new_conversations, bot.settle_seconds) == ("desk", True, "live", 3)


def test_a_key_left_out_keeps_its_value(apply):
    apply("bots: {desk: {platform: api, staff: [a], behavior: {settle_seconds: 0.5}}}")
    apply("bots: {desk: {new_conversations: shadow}}")
    bot = Bot.objects.get()
    assert (bot.staff, bot.settle_seconds, bot.new_conversations) == (["a"], 0.5, "shadow")


def test_ids_keep_their_spelling(apply):
    apply(
        "bots: {desk: {platform: api, enabled: no, staff: [30003, 007, 0x1F, 1_000, 17:30, no, 2026-03-07]}}"
    )
    assert Bot.objects.get().staff == ["30003", "007", "0x1F", "1_000", "17:30", "no", "2026-03-07"]
    assert not Bot.objects.get().enabled


def test_a_fraction_is_a_number_or_keeps_its_zeros_as_its_key_needs(apply):
    apply(
        "bots: {desk: {platform: api, intake: {duty_phone: 020.79460100}}}\n"
        "providers: {main: {base_url: 'http://127.0.0.1:1', model: 3.10, extra_body: {top_p: 0.90}}}"
    )
    assert Bot.objects.get().intake.duty_phone == "020.79460100"
    assert list(Provider.objects.values_list("model", "extra_body")) == [("3.10", {"top_p": 0.9})]


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "gbk"])
def test_a_file_saved_on_windows_is_read(apply, encoding):
    apply("bots:\r\n  desk:\r\n    platform: api\r\n    name: 物业\r\n".encode(encoding))
    assert Bot.objects.get().name == "物业"


def test_a_secret_comes_from_the_environment_and_is_stored_encrypted(apply, monkeypatch):
    monkeypatch.setenv("LLM_KEY", "sk-secret: [1]")
    apply('providers: {main: {base_url: "http://127.0.0.1:1/v1", model: "$${NAME}", api_key: "${LLM_KEY}"}}')
    assert (Provider.objects.get().api_key, Provider.objects.get().model) == ("sk-secret: [1]", "${NAME}")
    with connection.cursor() as cursor:
        cursor.execute("SELECT api_key FROM agents_provider")
        assert "secret" not in cursor.fetchone()[0]


LAUGHS = "a0: &a0 [x]\n" + "".join(f"a{n + 1}: &a{n + 1} [{f'*a{n},' * 9}]\n" for n in range(9))


@pytest.mark.parametrize(
    ("content", "message"),
    [
        ("bots: {ok: {platform: api}, desk: {platform: fax}}", "bots.desk.platform: Value 'fax'"),
        ("bots: {desk: {}}", "bots.desk.platform: This field cannot be blank"),
        ("bots: {desk: {platform: api, behaviour: {}}}", "bots.desk.behaviour: unknown key"),
        (
            "bots: {desk: {platform: api, behavior: {settle_seconds: -1}}}",
            "bots.desk.behavior.settle_seconds",
        ),
        (
            "bots: {desk: {platform: api, behavior: {settle_seconds: soon}}}",
            "bots.desk.behavior.settle_seconds",
        ),
        ("bots: {desk: {platform: api, staff: null}}", "bots.desk.staff: needs a value"),
        ("bots: {front desk: {platform: api}}", "bots.front desk.slug"),
        ("bots: {desk: api}", "bots.desk: must be a mapping"),
        ("bots: {desk: {platform: '${NO_SUCH_VARIABLE}'}}", "bots.desk.platform: .* NO_SUCH_VARIABLE"),
        ("bots:\n  desk: {platform: api}\n  desk: {}", "line 3: 'desk' is given twice"),
        ("bots:\n\tdesk: {}", "line 2: this is not valid YAML"),
        ("bots: !!python/object:os.system {}", "line 1: this is not valid YAML"),
        (b"\x89PNG\r\n\x1a\n\0\0\0\rIHDR\0\0\0\0\0\0", "save it as UTF-8"),
        ("", "must be a mapping"),
        ("bots: " + "[" * 5000, "nested more than|not valid YAML"),
        ("bots: &self {desk: *self}", "nested more than 20"),
        (LAUGHS, "more than 200000 values"),
        ("bots：\n  desk：\n    platform：api".encode("utf-16"), "Line 1 has a full-width colon"),
        ("bots:\n\u3000desk: {platform: api}", "Line 2 has a full-width or no-break space"),
        ("bots:\n  desk:\n    platform:\tapi", "Line 3 has a tab"),
        ("bots:\n  desk: {platform: api，name: 物业}", "Line 2 has a full-width bracket or comma"),
        ("bots: {desk: {platform: api, staff: [张三，李四]}}", "staff.0: has a full-width comma"),
        ("bots: {desk: {platform: api, staff: [a, “007”]}}", "staff.1: .* curly quote"),
        ("bots: {desk: {platform: api, language: zh-CN}}", "Choose from: en, zh-hans"),
        ("bots: {desk: {platform: api, desk: {work_hours: 8：30－17：30}}}", "work_hours: write it as 08:30"),
        ("bots: {desk: {platform: api, name: !!int [a]}}", "line 1: this is not valid YAML"),
        ("agents: {helper: {protocol: react}}", "agents.helper.provider: is required"),
        ("bots: {desk: {platform: api, reply: {reply_mode: TOPIC}}}", "reply.reply_mode: unknown key"),
        ("bots: {desk: {platform: api, order: {enabled: null}}}", "order.enabled: needs a value"),
    ],
    ids=range(29),
)
def test_a_bad_file_is_refused_with_its_path_and_changes_nothing(apply, content, message):
    with pytest.raises(CommandError, match=message):
        apply(content)
    assert not Bot.objects.exists()


def test_an_error_does_not_show_a_secret(apply):
    for content in (
        'providers: {main: {api_key: ["sk-secret"]}}',
        'providers: {main: {api_key: "sk-secret}}',
    ):
        with pytest.raises(CommandError) as refusal:
            apply(content)
        assert "sk-secret" not in str(refusal.value)


def test_a_missing_file_is_named(db):
    with pytest.raises(CommandError, match=r"nowhere\.yaml: No such file"):
        call_command("apply", "nowhere.yaml")


def test_the_manuals_examples_apply(apply, monkeypatch):
    monkeypatch.setenv("LLM_KEY", "key")
    monkeypatch.setenv("ORDER_SECRET", "a secret that is long enough")
    for example in re.findall(
        r"```yaml\n(.*?)```", (ROOT / "docs/operators/site-file.md").read_text(), re.DOTALL
    ):
        apply(example)
    assert Bot.objects.get().agent.provider.model == "qwen3"
