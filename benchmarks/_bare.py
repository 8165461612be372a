"""The yardstick for hosting.py: a FastAPI route that commits one row, as durably as a move."""

import os
import socket

import uvicorn
from fastapi import FastAPI
from pydantic import BaseModel
from sqlalchemy import Column, Integer, MetaData, Table, Text, insert

from pacenote.store.database import locate, reader_of, writer_of
from pacenote.web.server import configured

rows = Table("yardstick", MetaData(), Column("version", Integer), Column("move", Text))
writer, one_row = writer_of(reader_of(locate(os.environ["PACENOTE_DB"]))), insert(rows)
app = FastAPI()


class Row(BaseModel):
    version: int
    move: str


@app.post("/rows")
def commit(row: Row) -> int:
    with writer.begin() as connection:
        connection.execute(one_row, {"version": row.version, "move": row.move})
    return row.version


if __name__ == "__main__":
    with writer.begin() as connection:
        rows.create(connection, checkfirst=True)
    listener = socket.create_server(("127.0.0.1", 0))
    listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
    print(f"127.0.0.1:{listener.getsockname()[1]}", flush=True)
    uvicorn.Server(configured(app)).run([listener])
