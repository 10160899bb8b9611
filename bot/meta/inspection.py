"""Asking Meta whether an account is set up, for `dmdesk doctor`. Nothing is changed."""

import httpx
from pydantic import BaseModel, ValidationError

from bot.desk.delivery.pauses import Trouble
from bot.home.errors import UserError
from bot.home.settings import Account, Settings
from bot.meta.fields import as_objects, as_text
from bot.meta.graph import graph_request, open_graph, read_failure
from bot.meta.posts import posts_path
from bot.meta.reading import Graph, GraphError

# Without echoes the bot cannot tell that a person has replied. Instagram's come with `messages`.
NEEDED = {"messenger": ("messages", "message_echoes"), "instagram": ("messages",)}
WANTED = {
    "messenger": (
        "messaging_postbacks",
        "messaging_referrals",
        "message_edits",
        "message_reactions",
        "messaging_policy_enforcement",
        "standby",
    ),
    "instagram": ("messaging_postbacks", "messaging_referral", "message_edit", "message_reactions"),
}
COMMENTS = {"messenger": "feed", "instagram": "comments"}
# The permissions for an account's posts and for their comments.
POSTS = {
    "messenger": ("pages_read_engagement", "pages_read_user_content"),
    "instagram": ("instagram_basic", "instagram_manage_comments"),
}
OBJECTS = {"messenger": "page", "instagram": "instagram"}


class _Field(BaseModel):
    name: str


class _Entry(BaseModel, coerce_numbers_to_str=True):
    """An app that is subscribed to an account, or one of an app's subscriptions."""

    id: str = ""
    subscribed_fields: list[str] = []
    object: str = ""
    active: bool = True
    fields: list[_Field] = []


class _Answer(BaseModel):
    data: list[_Entry] = []


def inspect_account(settings: Settings, account: Account) -> str:
    """Raise `UserError` with the fix, or say what was found."""
    node, app_id = account.send_id or account.id, settings.env.meta_app_id
    _get(graph_request(settings, account, f"/{node}", {"fields": "id"}), account)
    path = f"/{node}/subscribed_apps"
    apps = _get(graph_request(settings, account, path), account)
    own = [app for app in apps if app_id in (None, app.id)]
    fields = {field for app in own for field in app.subscribed_fields}
    # An Instagram account behind a Page takes its fields from the app's settings alone.
    is_linked = account.platform == "instagram" and account.send_id
    # Its subscription is the Page's, which has other names for the fields.
    platform = "messenger" if is_linked else account.platform
    if not own or not (is_linked or fields.issuperset(_needed(account))):
        needed = NEEDED[platform] if is_linked else _needed(account)
        wanted = ",".join(sorted({*needed, *WANTED[platform], *fields}))
        raise UserError(
            "The token works, but the app is not subscribed to all that it needs at this account. "
            f"With the same token, send POST {path}?subscribed_fields={wanted}"
        )
    if app_id:
        fields = _inspect_app(settings, account, app_id)
        found = "The token works, and the app is subscribed."
    else:
        found = "The token works and an app is subscribed. Set DMDESK_META_APP_ID to check which."
    lacking = set(WANTED[account.platform]) - fields if app_id or not is_linked else ()
    advice = f"Subscribe to {', '.join(sorted(lacking))} too." if lacking else ""
    return " ".join(filter(None, (found, advice, _inspect_posts(settings, account))))


def _needed(account: Account) -> set[str]:
    return {*NEEDED[account.platform], *[COMMENTS[account.platform]] * account.comments}


def _inspect_posts(settings: Settings, account: Account) -> str:
    """Without posts the bot still runs, unless it is to answer their comments."""
    for_posts, for_comments = POSTS[account.platform]
    with Graph(settings, account) as graph:
        try:
            newest = as_objects(next(graph.pages(posts_path(account), fields="id")))[:1]
        except GraphError as error:
            problem = f"Its posts cannot be read. {error.words}. The token needs {for_posts}."
            if account.comments:
                raise UserError(problem) from None
            return f"{problem} Until then, questions on a post go to an agent."
        try:
            for post in newest if account.comments else ():
                next(graph.pages(f"/{as_text(post.get('id'))}/comments", fields="id"))
        except GraphError as error:
            problem = f"Comments cannot be read. {error.words}. The token needs {for_comments}."
            raise UserError(problem) from None
    return (
        "Its posts and their comments can be read."
        if account.comments
        else "Its posts can be read."
    )


def _inspect_app(settings: Settings, account: Account, app_id: str) -> set[str]:
    """Meta switches a webhook off after an hour of failures."""
    url = f"{settings.env.meta_graph_url.rstrip('/')}/{app_id}/subscriptions"
    headers = {"Authorization": f"Bearer {app_id}|{settings.env.app_secrets[0]}"}
    subscriptions = _get(httpx.Request("GET", url, headers=headers), None)
    name = OBJECTS[account.platform]
    own = [each for each in subscriptions if each.object == name and each.active]
    fields = {field.name for each in own for field in each.fields}
    if missing := _needed(account) - fields:
        raise UserError(
            f"The app gets no {' or '.join(sorted(missing))} for `{name}`. Under Webhooks in the "
            "app's dashboard, verify the callback address and subscribe to those fields."
        )
    return fields


def _get(request: httpx.Request, account: Account | None) -> list[_Entry]:
    try:
        with open_graph() as graph:
            response = graph.send(request)
    except httpx.HTTPError as error:
        problem = f"Meta did not answer ({type(error).__name__})."
        raise UserError(f"{problem} Check the network and DMDESK_META_GRAPH_URL.") from None
    try:
        if response.is_success:
            return _Answer.model_validate_json(response.content).data
    except ValidationError:
        pass
    failure = read_failure(response)
    is_passing = failure.is_unclear or failure.trouble is Trouble.THROTTLE
    raise UserError(f"{failure.words}. {'Try again.' if is_passing else _cure(account)}")


def _cure(account: Account | None) -> str:
    if account is None:
        return "Check DMDESK_META_APP_ID and DMDESK_META_APP_SECRET."
    return (
        f"Check the account's id, and set {account.token_env} to a current token with the "
        "permissions in docs/running/going-live.md."
    )
