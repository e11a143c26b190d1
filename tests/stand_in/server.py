"""Discord's side: the gateway, the REST routes, and the messages and channels behind them."""

import asyncio
import copy
import itertools
import json
import mimetypes
import time
from dataclasses import dataclass, field
from datetime import UTC, datetime
from fnmatch import fnmatch

from aiohttp import WSMsgType, web

from tests.stand_in.rules import (
    ACK_DEADLINE,
    API,
    COMPONENTS_V2,
    EPHEMERAL,
    LOADING,
    MAX_FILE,
    PERMISSIONS,
    TOKEN_LIFE,
    ApiError,
    check_choices,
    check_command,
    check_message,
    require,
)


@dataclass
class Interaction:
    """One user action, and everything the bot did in reply."""

    payload: dict
    sent_at: float = field(default_factory=time.monotonic)
    ack_seconds: float | None = None  # None: never acknowledged in time
    callback_type: int | None = None  # 4 message, 5/6 deferred, 7 update, 8 choices, 9 modal
    original: dict | None = None  # the reply as it stands now
    edits: list[dict] = field(default_factory=list)  # a snapshot after each edit of the reply
    followups: list[dict] = field(default_factory=list)
    choices: list[dict] | None = None
    modal: dict | None = None
    changed: asyncio.Event = field(default_factory=asyncio.Event)  # set by each request that is taken


def now() -> str:
    return datetime.now(UTC).isoformat()


def json_response(data, status: int = 200, headers: dict | None = None) -> web.Response:
    # discord.py parses JSON only if Content-Type is exactly this: a charset suffix breaks it.
    return web.Response(
        body=json.dumps(data).encode(), status=status, headers=headers, content_type="application/json"
    )


class Server:
    def __init__(self):
        self.syncs: list[list[dict]] = []  # the body of every bulk PUT
        self.requests: list[tuple[str, str, object]] = []  # method, path, JSON body
        self.problems: list[str] = []  # rejected requests, unknown routes, missed deadlines
        self.messages: dict[str, dict] = {}
        self.channels: dict[str, dict] = {}
        self.identify: dict | None = None  # the bot's IDENTIFY, with its intents
        self._commands: dict[str | None, list[dict]] = {}  # by guild id; None is global
        self._interactions: dict[str, Interaction] = {}  # by token
        self._blobs: dict[str, bytes] = {}
        self._users: dict[str, dict] = {}
        self._faults: list[dict] = []
        self._counter, self._seq = itertools.count(), itertools.count(1)
        self._ws: web.WebSocketResponse | None = None
        self._last_request = 0.0
        self.me = {**self.user("bot"), "bot": True}
        self.guild_id = self._id()
        self.channel = self.add_channel("general")

    # ---- lifecycle

    async def __aenter__(self):
        app = web.Application(client_max_size=100 * 2**20)
        app.router.add_get("/gateway", self._gateway)
        app.router.add_get("/cdn/{id}/{name}", self._cdn)
        for method, path, handler in [
            ("GET", "/users/@me", self._get_me),
            ("GET", "/oauth2/applications/@me", self._get_application),
            ("GET", "/gateway/bot", self._get_gateway),
            ("*", "/applications/{app}/commands", self._sync),
            ("*", "/applications/{app}/guilds/{guild}/commands", self._sync),
            ("POST", "/interactions/{id}/{token}/callback", self._callback),
            ("POST", "/webhooks/{app}/{token}", self._followup),
            ("*", "/webhooks/{app}/{token}/messages/{message}", self._message),
            ("POST", "/channels/{channel}/messages", self._send),
            ("*", "/channels/{channel}/messages/{message}", self._message),
            ("POST", "/channels/{channel}/messages/{message}/threads", self._thread),
            ("POST", "/channels/{channel}/threads", self._thread),
            ("*", "/{rest:.*}", self._unimplemented),
        ]:
            app.router.add_route(method, API + path, self._rest(handler))
        self._runner = web.AppRunner(app, access_log=None, shutdown_timeout=1)
        await self._runner.setup()
        await web.TCPSite(self._runner, "127.0.0.1", 0).start()
        self.url = f"http://127.0.0.1:{self._runner.addresses[0][1]}"
        return self

    async def __aexit__(self, *exc):
        await self._runner.cleanup()

    # ---- arranging and inspecting

    @property
    def commands(self) -> list[dict]:
        return [c for scope in self._commands.values() for c in scope]

    def forget(self) -> None:
        """Drop all that has been sent, which a long run has no room for."""
        for kept in (self.requests, self.messages, self._interactions, self._blobs):
            kept.clear()

    def adopt_commands(self, other: "Server") -> None:
        """As the shards of one application share theirs."""
        self._commands = other._commands

    def user(self, name: str) -> dict:
        if name not in self._users:
            self._users[name] = {"id": self._id(), "username": name, "discriminator": "0", "avatar": None}
        return self._users[name]

    def add_channel(self, name: str, type: int = 0, **extra) -> dict:
        """Type 0 is text, 1 a DM, 15 a forum. Add guild channels before launch()."""
        channel = {
            "id": self._id(),
            "type": type,
            "name": name,
            "position": 0,
            "permission_overwrites": [],
            **extra,
        }
        if type != 1:
            channel["guild_id"] = self.guild_id
        self.channels[channel["id"]] = channel
        return channel

    def post(self, content: str, *, user: str = "north", channel: dict | None = None, files=()) -> dict:
        """Store a user's message, as a context-menu target. The bot gets no MESSAGE_CREATE."""
        return self._create(
            (channel or self.channel)["id"], {"content": content}, list(files), self.user(user)
        )

    def files(self, message: dict) -> dict[str, bytes]:
        return {a["filename"]: self._blobs[a["id"]] for a in message["attachments"]}

    def fail(
        self,
        method: str,
        pattern: str,
        status: int,
        *,
        code: int = 0,
        times: int = 1,
        retry_after: float = 0.2,
    ):
        """Answer the next `times` requests whose path matches the glob with an error."""
        self._faults += [
            {"method": method, "pattern": pattern, "status": status, "code": code, "retry_after": retry_after}
        ] * times

    # ---- gateway. Text frames bypass discord.py's decompressor, so no compression is needed.

    async def _gateway(self, request):
        ws = self._ws = web.WebSocketResponse()
        await ws.prepare(request)
        await ws.send_json({"op": 10, "d": {"heartbeat_interval": 41250}})
        async for frame in ws:
            packet = frame.json() if frame.type == WSMsgType.TEXT else {"op": None}
            if packet["op"] == 1:
                await ws.send_json({"op": 11})
            elif packet["op"] == 2:
                await self._ready(packet["d"].get("shard", [0, 1]))
                self.identify = packet["d"]
            elif packet["op"] == 6:
                await self._dispatch("RESUMED", {})
        return ws

    async def _ready(self, shard):
        await self._dispatch(
            "READY",
            {
                "v": 10,
                "user": self.me,
                "session_id": "fake",
                "shard": shard,
                "resume_gateway_url": f"ws{self.url[4:]}/gateway",
                "guilds": [{"id": self.guild_id, "unavailable": True}],
                "application": {"id": self.me["id"], "flags": 0},
            },
        )
        await self._dispatch(
            "GUILD_CREATE",
            {
                "id": self.guild_id,
                "name": "Fake Guild",
                "owner_id": self.user("owner")["id"],
                "unavailable": False,
                "roles": [{"id": self.guild_id, "name": "@everyone", "permissions": str(PERMISSIONS)}],
                "channels": [c for c in self.channels.values() if c["type"] not in (1, 11, 12)],
                "threads": [c for c in self.channels.values() if c["type"] in (11, 12)],
                "members": [self._member(self.me)],
                "member_count": 1,
            },
        )

    async def drop_gateway(self):
        dropped = self._ws
        await dropped.close(code=4000)
        while self._ws is dropped:
            await asyncio.sleep(0.05)

    async def _dispatch(self, event: str, data: dict):
        await self._ws.send_json({"op": 0, "t": event, "s": next(self._seq), "d": data})

    # ---- REST. A handler takes (method, path arguments, JSON body, [(filename, bytes)]).

    def _rest(self, handler):
        async def endpoint(request):
            path, body, files = request.path.removeprefix(API), None, []
            if request.content_type in ("multipart/form-data", "application/x-www-form-urlencoded"):
                form = await request.post()
                body = json.loads(form["payload_json"])
                for part in form.values():
                    if isinstance(part, web.FileField):
                        with part.file:
                            files.append((part.filename, part.file.read()))
            elif request.can_read_body:
                body = await request.json()
            self.requests.append((request.method, path, copy.deepcopy(body)))
            self._last_request = time.monotonic()
            for fault in self._faults:
                if fault["method"] in ("*", request.method) and fnmatch(path, fault["pattern"]):
                    self._faults.remove(fault)
                    error = {
                        "message": "injected",
                        "code": fault["code"],
                        "retry_after": fault["retry_after"],
                    }
                    # Without Via, discord.py takes a 429 for a Cloudflare ban and does not retry.
                    return json_response(error, fault["status"], {"Via": "1.1 fake"})
            try:
                result = await handler(request.method, request.match_info, body, files)
            except ApiError as e:
                self.problems.append(f"{request.method} {path}: {e.code} {e.message}")
                return json_response({"message": e.message, "code": e.code}, e.status)
            if ix := self._interactions.get(request.match_info.get("token")):
                ix.changed.set()
            return web.Response(status=204) if result is None else json_response(result)

        return endpoint

    async def _unimplemented(self, *_):
        raise ApiError(404, 0, "stand-in does not implement this route")

    async def _cdn(self, request):
        blob = self._blobs.get(request.match_info["id"])
        return web.Response(body=blob, status=404 if blob is None else 200)

    async def _get_me(self, *_):
        return self.me

    async def _get_application(self, *_):
        return {
            "id": self.me["id"],
            "name": "bot",
            "description": "",
            "icon": None,
            "verify_key": "",
            "bot_public": True,
            "bot_require_code_grant": False,
            "owner": self.user("owner"),
            "flags": 0,
        }

    async def _get_gateway(self, *_):
        limit = {"total": 1000, "remaining": 1000, "reset_after": 0, "max_concurrency": 1}
        return {"url": f"ws{self.url[4:]}/gateway", "shards": 1, "session_start_limit": limit}

    async def _sync(self, method, args, body, files):
        guild = args.get("guild")
        if method == "PUT":
            for c in body:
                require(check_command(c, c["type"] == 1) <= 8000, f"{c['name']}: over 8000 characters")
            self.syncs.append(body)
            common = {
                "description": "",
                "application_id": self.me["id"],
                **({"guild_id": guild} if guild else {}),
            }
            self._commands[guild] = [{**common, **c, "id": self._id(), "version": self._id()} for c in body]
        elif method != "GET":
            await self._unimplemented()
        return self._commands.get(guild, [])

    async def _callback(self, method, args, body, files):
        ix, kind, data = self._interactions.get(args["token"]), body["type"], body.get("data") or {}
        if ix and ix.callback_type:
            raise ApiError(400, 40060, "Interaction has already been acknowledged")
        if not ix or time.monotonic() - ix.sent_at > ACK_DEADLINE:
            raise ApiError(404, 10062, "Unknown interaction")
        if kind in (4, 5):
            flags = data.get("flags", 0) | (LOADING if kind == 5 else 0)
            ix.original = self._create(ix.payload["channel_id"], {**data, "flags": flags}, files)
        elif kind in (6, 7):
            require("message" in ix.payload, "no message to update")
            ix.original = ix.payload["message"]
            if kind == 7:
                self._edit(ix.original, data, files, ix)
        elif kind == 8:
            check_choices(data["choices"])
            ix.choices = data["choices"]
        elif kind == 9:
            require(
                len(data["title"]) <= 45 and 1 <= len(data["components"]) <= 5, "modal title or row count"
            )
            ix.modal = data
        ix.callback_type, ix.ack_seconds = kind, time.monotonic() - ix.sent_at
        result = {"interaction": {"id": args["id"], "type": ix.payload["type"]}}
        if ix.original:
            result["interaction"] |= {
                "response_message_id": ix.original["id"],
                "response_message_loading": kind == 5,
                "response_message_ephemeral": bool(ix.original["flags"] & EPHEMERAL),
            }
        if kind in (4, 7):
            result["resource"] = {"type": kind, "message": ix.original}
        return result

    def _live(self, token: str) -> Interaction:
        ix = self._interactions.get(token)
        if not ix or not ix.callback_type:
            raise ApiError(404, 10015, "Unknown Webhook")
        if time.monotonic() - ix.sent_at > TOKEN_LIFE:
            raise ApiError(401, 50027, "Invalid Webhook Token")
        return ix

    async def _followup(self, method, args, body, files):
        ix = self._live(args["token"])
        if ix.original and ix.original["flags"] & LOADING:  # the first followup after a defer is an edit
            return self._edit(ix.original, body, files, ix)
        if "0" not in ix.payload["authorizing_integration_owners"] and len(ix.followups) >= 5:
            raise ApiError(400, 40094, "This interaction has hit the maximum number of follow up messages")
        ix.followups.append(self._create(ix.payload["channel_id"], body, files))
        return ix.followups[-1]

    async def _message(self, method, args, body, files):
        ix = self._live(args["token"]) if "token" in args else None
        id = ix.original["id"] if ix and ix.original and args["message"] == "@original" else args["message"]
        message = self.messages.get(id)
        if not message or (not ix and message["flags"] & EPHEMERAL):
            raise ApiError(404, 10008, "Unknown Message")
        if method == "DELETE":
            message["flags"] &= ~LOADING
            del self.messages[id]
            return None
        return self._edit(message, body, files, ix) if method == "PATCH" else message

    async def _send(self, method, args, body, files):
        if self._channel(args)["type"] == 15:
            raise ApiError(400, 50008, "Cannot send messages in a non-text channel")
        return self._create(args["channel"], body, files)

    async def _thread(self, method, args, body, files):
        parent, source = self._channel(args), args.get("message")
        if parent["type"] not in ((0, 5) if source else (0, 5, 15)):
            raise ApiError(400, 50024, "Cannot execute action on this channel type")
        if source:
            await self._message("GET", args, None, [])
        if source in self.channels:
            raise ApiError(400, 160004, "A thread has already been created for this message")
        require(1 <= len(body["name"]) <= 100, "thread name not 1-100")
        id = source or self._id()
        starter = {"message": self._create(id, body["message"], files)} if parent["type"] == 15 else {}
        thread = self.add_channel(
            body["name"],
            11 if source or starter else body.get("type", 12),
            id=id,
            parent_id=parent["id"],
            owner_id=self.me["id"],
            message_count=0,
            member_count=1,
            thread_metadata={"archived": False, "auto_archive_duration": 1440, "archive_timestamp": now()},
        )
        await self._dispatch("THREAD_CREATE", {**thread, "newly_created": True})
        return {**thread, **starter}

    # ---- state

    def _id(self) -> str:
        return str((int(time.time() * 1000) - 1420070400000) << 22 | next(self._counter) % 2**22)

    def _member(self, user: dict) -> dict:
        return {"user": user, "roles": [], "joined_at": now(), "deaf": False, "mute": False, "flags": 0}

    def _channel(self, args) -> dict:
        if args["channel"] not in self.channels:
            raise ApiError(404, 10003, "Unknown Channel")
        return self.channels[args["channel"]]

    def _store(self, filename: str, data: bytes, description: str | None = None) -> dict:
        id = self._id()
        self._blobs[id], url = data, f"{self.url}/cdn/{id}/{filename}"
        return {
            "id": id,
            "filename": filename,
            "size": len(data),
            "url": url,
            "proxy_url": url,
            "description": description,
            "content_type": mimetypes.guess_type(filename)[0],
        }

    def _resolve_file(self, resolved: dict, file: tuple[str, bytes]) -> str:
        attachment = self._store(*file)
        resolved.setdefault("attachments", {})[attachment["id"]] = attachment
        return attachment["id"]

    def _create(self, channel_id: str, body: dict, files: list, author: dict | None = None) -> dict:
        message = {
            "id": self._id(),
            "channel_id": channel_id,
            "author": author or self.me,
            "type": 0,
            "content": "",
            "embeds": [],
            "components": [],
            "attachments": [],
            "flags": body.get("flags", 0),
            "timestamp": now(),
            "edited_timestamp": None,
            "tts": False,
            "pinned": False,
            "mentions": [],
            "mention_roles": [],
            "mention_everyone": False,
        }
        message = self._apply(message, body, files)
        self.messages[message["id"]] = message
        return message

    def _edit(self, message: dict, body: dict, files: list, ix: Interaction | None) -> dict:
        flags = message["flags"] & ~LOADING | body.get("flags", 0) & COMPONENTS_V2  # EPHEMERAL cannot change
        message.update(self._apply({**message, "flags": flags}, body, files))
        if ix and message is ix.original:
            ix.edits.append(copy.deepcopy(message))
        return message

    def _apply(self, message: dict, body: dict, files: list) -> dict:
        if any(len(data) > MAX_FILE for _, data in files):
            raise ApiError(413, 40005, "Request entity too large")
        for key, empty in (("content", ""), ("embeds", []), ("components", []), ("allowed_mentions", None)):
            if key in body:
                message[key] = body[key] or empty
        listed = {str(a["id"]): a for a in body.get("attachments") or []}
        kept = [a for a in message["attachments"] if "attachments" not in body or a["id"] in listed]
        added = [
            self._store(*file, listed.get(str(i), {}).get("description")) for i, file in enumerate(files)
        ]
        message["attachments"] = kept + added
        check_message(message)
        return message
