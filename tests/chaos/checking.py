"""What must hold afterwards, judged by what the site's callers and receivers saw."""

import json
from collections import defaultdict
from dataclasses import dataclass

from tests.chaos.traffic import Report

IN_ORDER = ["NEED_MORE_INFO", "SAVED", "UPDATED"]


@dataclass
class Evidence:
    reports: list[Report]
    results: dict[int, str]  # each message's status, by its id
    tickets: list[dict]
    orders: list[tuple[str, dict]]  # every request that reached the receiver: its key and its body
    accepted: list[dict]  # those that it took, in that order and without repeats
    said: dict[str, list[str]]  # by QQ group
    heard: dict[str, list[str]]
    answered: dict[str, list[str]]


def gather(stage, traffic):
    site = stage.site
    ids = [id for report in traffic.reports for told in report.ids for id in told]
    heard = site.python(
        "import json; print(json.dumps({group.external_id: [each.text for each in group.messages"
        ".filter(state='handled').order_by('id')] for group in Conversation.objects.filter(bot__slug='qq')}))"
    )
    return Evidence(
        reports=traffic.reports,
        results={id: site.api.get(f"messages/{id}/").json().get("status", "LOST") for id in ids},
        tickets=list(_all_rows(site, "tickets/")),
        orders=[(headers["webhook-id"], json.loads(body)) for headers, body in stage.receiver.requests],
        accepted=stage.receiver.orders,
        said=traffic.lines,
        heard=json.loads(heard),
        answered={group: [post.text for post in stage.qq.posts_in(group)] for group in traffic.lines},
    )


def _all_rows(site, url):
    while url:
        page = site.api.get(url).raise_for_status().json()
        yield from page["results"]
        url = page["next"]


def broken_promises(evidence):
    problems = []
    tickets, keys, latest = defaultdict(list), defaultdict(set), {}
    for ticket in evidence.tickets:
        for sender in ticket["reporters"]:
            tickets[sender].append(ticket)
    for key, order in evidence.orders:
        if order["type"] == "ticket.created":
            keys[tuple(order["data"]["reporters"])].add(key)
    for order in evidence.accepted:
        latest[tuple(order["data"]["reporters"])] = order["data"]

    for report in evidence.reports:
        found = [
            *_of_messages(report, evidence.results),
            *_of_tickets(report, tickets[report.sender]),
            *_of_orders(report, keys[report.sender,], latest.get((report.sender,))),
        ]
        problems += [f"report {report.number} {problem}" for problem in found]
    for group, said in evidence.said.items():
        found = _of_chat(said, evidence.heard[group], evidence.answered[group])
        problems += [f"group {group} {problem}" for problem in found]
    return problems


def _of_messages(report, results):
    if any(len(told) != 1 for told in report.ids):
        yield f"has a message that was stored twice: {report.ids}"
    statuses = [results[min(told)] for told in report.ids]
    if not set(statuses) <= set(IN_ORDER):
        yield f"has a message that was not handled: {statuses}"
    # A model reads messages that have piled up together, and they share a result.
    elif statuses != (IN_ORDER if report.bot == "desk" else sorted(statuses, key=IN_ORDER.index)):
        yield f"was handled out of order: {statuses}"


def _of_tickets(report, tickets):
    if len(tickets) != 1:
        yield f"is in {len(tickets)} tickets"
    for ticket in tickets:
        if ticket["location"] != report.place:
            yield f"has a ticket for {ticket['location']}, not {report.place}"
        if [photo["available"] for photo in ticket["photos"]] != [True] * report.photos:
            yield f"has lost or gained a photo: {ticket['photos']}"


def _of_orders(report, keys, latest):
    if len(keys) != 1:
        yield f"was ordered under {len(keys)} keys"
    if latest is None:
        yield "was never taken by the receiver"
    elif latest["location"] != report.place:
        yield f"sends the crew to {latest['location']}, not {report.place}"


def _of_chat(said, heard, answered):
    if heard != said:
        yield f"was not heard once and in order; it lacks {[line for line in said if line not in heard]}"
    if answered != [line for line in said if line in answered]:
        yield f"was answered twice, out of order or with something else: {answered}"
