from bots.models import Message
from bots.privacy.marks import erase_log_entries
from bots.privacy.person import Eraser, Person
from topics.models import TopicMapping


class ThreadTitles(Eraser):
    """A thread is named after the command that opened it, or that took it over."""

    def erase(self, person: Person) -> None:
        threads = TopicMapping.objects.filter(topic__in=person.messages.values("topic"))
        erase_log_entries(threads)
        for thread in threads.select_related("topic"):
            others = Message.objects.filter(topic=thread.topic).exclude(member__in=person.members)
            asked = thread.title.partition(" ")[2].removesuffix("…")
            if not any(asked in " ".join(text.split()) for text in others.values_list("text", flat=True)):
                threads.filter(pk=thread.pk).update(title=thread.topic.command)
