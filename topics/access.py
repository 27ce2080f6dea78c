from bots.roles.limits import declare
from topics.models import AppSetting, TopicMapping

declare(AppSetting, bot="bot")
declare(TopicMapping, bot="topic__conversation__bot")
