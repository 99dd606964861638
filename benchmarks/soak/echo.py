"""The same stack with no game in it: each message goes back to both players, and is done."""

import secrets
import socket
from collections import defaultdict

import uvicorn
from fastapi import FastAPI, WebSocket

from topogames.server.run import _tune_process

app = FastAPI()
tables: dict[str, list[WebSocket]] = defaultdict(list)


@app.post("/api/games")
@app.post("/api/games/{game_id}/join")
async def seat() -> dict[str, str]:
    return dict.fromkeys(("id", "token", "invite"), secrets.token_hex(12))


@app.websocket("/api/games/{game_id}/socket")
async def echo(client: WebSocket, game_id: str) -> None:
    await client.accept()
    await client.receive_text()
    tables[game_id].append(client)
    await client.send_text('{"type":"state"}')
    async for text in client.iter_text():
        for each in tables[game_id]:
            await each.send_text(f'{{"type":"patch","path":"/revision","echo":{text}}}')
        await client.send_text('{"type":"done"}')
    tables.pop(game_id, None)


if __name__ == "__main__":
    _tune_process()
    with socket.create_server(("127.0.0.1", 0), backlog=2048) as listener:
        print(f"http://127.0.0.1:{listener.getsockname()[1]}", flush=True)
        config = uvicorn.Config(app, log_level="warning", ws_per_message_deflate=False)
        uvicorn.Server(config).run([listener])
