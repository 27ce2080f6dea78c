from playwright.sync_api import expect

ROOM = """
from bots.platforms.web.rooms import open_room, room_url
print(room_url(open_room(bot=Bot.objects.get(slug="web"), title="Maple Court")))
"""


def write(page, text):
    page.fill("#text", text)
    page.press("#text", "Enter")


def test_a_visitor_asks_in_a_thread_and_staff_trace_the_reply(site, browser, model):
    site.apply(
        providers={"main": {"base_url": model.url, "model": "fake"}},
        agents={"helper": {"provider": "main"}},
        bots={"web": {"platform": "web", "agent": "helper"}},
    )
    model.script(["Morning, Amy!"], ["On Friday."], ["In the yard."])
    page = browser.new_page(locale="en-GB")
    page.goto(site.python(ROOM))
    page.fill("#nickname", "Amy")
    page.press("#nickname", "Enter")
    expect(page.locator("#room")).to_have_attribute("data-state", "online")
    texts = page.locator(".entry:not(.is-draft) .bubble .text")

    with model.held():
        write(page, "good morning")
        expect(page.locator("#typing")).to_be_visible()
    expect(texts).to_have_text(["good morning", "Morning, Amy!"])
    expect(page.locator("#typing")).to_be_hidden()

    write(page, "/ask when is the fair?")
    expect(page.locator("button.thread")).to_contain_text("On Friday.")
    page.click("button.thread")
    write(page, "and where?")
    expect(texts).to_have_text(["/ask when is the fair?", "On Friday.", "and where?", "In the yard."])

    staff = browser.new_page(locale="en-GB")
    site.sign_in(staff)
    staff.goto(f"{site.url}/admin/topics/topicmapping/")
    staff.get_by_role("link", name="Maple Court").click()
    expect(staff.get_by_text("Spent on an answer")).to_be_visible()
    expect(staff.locator("meter")).to_have_attribute("max", "100")
    staff.get_by_role("link", name="How it was written").last.click()
    expect(staff.get_by_text("In the yard.").first).to_be_visible()
