import pytest

from tests.support.pipeline import eventually


@pytest.mark.parametrize("kind", ["site", "scaled_site"])
def test_fragments_become_an_order_in_the_crews_group_and_done_tells_both_reporters(request, kind):
    site = request.getfixturevalue(kind)
    site.apply(
        order_targets={"crew": {"kind": "chat", "bot": "desk", "conversation": "crew"}},
        bots={"desk": {"staff": ["li"], "order": {"enabled": True, "target": "crew", "hold_seconds": 1}}},
    )

    def said_in(group, piece):
        return [each["text"] for each in site.rows("replies", conversation=group) if piece in each["text"]]

    site.send("电梯坏了", sender_name="王姐")
    site.send("哈哈哈哈", sender="cat")
    number = site.send("5号楼", sender_name="王姐")["ticket"]
    assert site.send("+1", sender="bob", sender_name="老李")["ticket"] == number

    eventually(lambda: site.rows("tickets", status="dispatched"))
    site.send(f"/done {number}", conversation="crew", sender="li")

    (notice,) = eventually(lambda: said_in("g1", "已处理完毕"))
    (order,) = said_in("crew", "New order")
    assert all(piece in order for piece in (f"#{number}", "5号楼", "电梯坏了"))
    assert all(piece in notice for piece in (f"#{number}", "王姐", "老李"))
    assert site.rows("tickets")[0]["status"] == "resolved"
