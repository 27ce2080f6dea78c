from django.core.exceptions import ValidationError
from django.core.validators import MaxLengthValidator, MaxValueValidator, MinValueValidator
from django.db import models
from django.utils.translation import gettext_lazy as _

from agents.validators import validate_document_name, validate_headers, validate_http_url, validate_strings
from common.encrypted import EncryptedJSONField

from .providers import Provider

MAX_DOCUMENT_CHARACTERS = 200_000


class McpServer(models.Model):
    name = models.CharField(_("name"), max_length=100, unique=True)
    enabled = models.BooleanField(_("enabled"), default=True)
    url = models.CharField(
        _("address"),
        max_length=500,
        blank=True,
        validators=[validate_http_url],
        help_text=_("Of a streamable HTTP server, such as https://tools.example/mcp."),
    )
    headers = EncryptedJSONField(_("headers"), default=dict, blank=True, validators=[validate_headers])
    # Whoever sets these two runs programs on the server, so no form offers them: only the site file does.
    command = models.JSONField(_("command"), default=list, blank=True, editable=False)
    env = EncryptedJSONField(_("environment"), default=dict, blank=True, editable=False)
    allowed_tools = models.JSONField(
        _("allowed tools"),
        default=list,
        blank=True,
        validators=[validate_strings],
        help_text=_('Names, such as ["read_text"]. An empty list allows every tool of the server.'),
    )
    timeout_seconds = models.FloatField(
        _("time limit (seconds)"),
        default=30,
        validators=[MinValueValidator(0.05), MaxValueValidator(3600)],
        help_text=_("For one tool call."),
    )

    class Meta:
        verbose_name = _("MCP server")
        verbose_name_plural = _("MCP servers")
        ordering = ["name"]

    def __str__(self) -> str:
        return self.name

    def clean(self) -> None:
        if bool(self.url) == bool(self.command):
            raise ValidationError(_("Give either an address or, in the site file, a command."))

    @property
    def secrets(self) -> list[str]:
        return [*(self.headers or {}).values(), *(self.env or {}).values()]


class Agent(models.Model):
    class Protocol(models.TextChoices):
        TOOLS = "tools", _("Native tool calls")
        REACT = "react", _("Thought and Action text (ReAct)")

    name = models.CharField(_("name"), max_length=100, unique=True)
    provider = models.ForeignKey(
        Provider, models.PROTECT, verbose_name=_("model provider"), related_name="agents"
    )
    protocol = models.CharField(
        _("protocol"),
        max_length=10,
        choices=Protocol,
        default=Protocol.TOOLS,
        help_text=_("Choose ReAct for a server that has no tool support."),
    )
    system_prompt = models.TextField(
        _("system prompt"), blank=True, help_text=_("Who the agent is, and whom it helps.")
    )
    rules = models.TextField(_("rules"), blank=True, help_text=_("What it must always or never do."))
    mcp_servers = models.ManyToManyField(
        McpServer, verbose_name=_("MCP servers"), blank=True, related_name="agents"
    )
    max_steps = models.PositiveSmallIntegerField(
        _("most steps"),
        default=8,
        validators=[MinValueValidator(1), MaxValueValidator(100)],
        help_text=_("How often one run may ask the model."),
    )
    max_seconds = models.FloatField(
        _("time limit (seconds)"),
        default=120,
        validators=[MinValueValidator(0.05), MaxValueValidator(3600)],
        help_text=_("For one run, tools included."),
    )

    class Meta:
        verbose_name = _("agent")
        verbose_name_plural = _("agents")
        ordering = ["name"]

    def __str__(self) -> str:
        return self.name


class Document(models.Model):
    """Something an agent knows. Change one through `agents.documents.write_document`."""

    agent = models.ForeignKey(Agent, models.CASCADE, verbose_name=_("agent"), related_name="documents")
    name = models.CharField(
        _("name"),
        max_length=100,
        validators=[validate_document_name],
        help_text=_("Such as fees.md. Writing @fees.md in a chat makes the agent read it first."),
    )
    content = models.TextField(
        _("content"),
        blank=True,
        validators=[MaxLengthValidator(MAX_DOCUMENT_CHARACTERS)],
        help_text=_("Anyone who talks to the agent may be told what is written here."),
    )
    version = models.PositiveIntegerField(_("version"), default=1, editable=False)
    updated_at = models.DateTimeField(_("updated"), auto_now=True)

    class Meta:
        verbose_name = _("document")
        verbose_name_plural = _("documents")
        ordering = ["name"]
        constraints = [models.UniqueConstraint(fields=["agent", "name"], name="one_document_a_name")]

    def __str__(self) -> str:
        return self.name
