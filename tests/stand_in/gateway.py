"""The gateway. Text frames bypass discord.py's decompressor, so no compression is needed."""

import asyncio
import itertools

from aiohttp import WSMsgType, web

from tests.stand_in.rules import (
    PERMISSIONS,
)
from tests.stand_in.state import State


class Gateway(State):
    def __init__(self):
        super().__init__()
        self.identify: dict | None = None  # the bot's IDENTIFY, with its intents
        self._seq = itertools.count(1)
        self._ws: web.WebSocketResponse | None = None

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
