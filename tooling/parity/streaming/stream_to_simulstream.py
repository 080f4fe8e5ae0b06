"""simulstream's own WebSocket client, less one fault: it sends the last piece of every file a second time."""

import asyncio
import sys

from simulstream.client import wav_reader_client as client

send_audio = client.send_audio


class HoldsBackLastFrame:
    def __init__(self, socket):
        self.socket, self.held = socket, None

    async def send(self, frame):
        if self.held is not None:
            await self.socket.send(self.held)
        self.held = frame


client.send_audio = lambda socket, *rest: send_audio(HoldsBackLastFrame(socket), *rest)
uri, list_file, language = sys.argv[1:]
asyncio.run(client.stream_wav_files(uri, client.load_wav_file_list(list_file), tgt_lang=language))
