#!/usr/bin/env python3
"""Joins the sample game, runs forward, jumps, and leaves once the server agrees.

Usage: first_bot.py ADDRESS:PORT
"""

import sys

import riposte
from riposte import ActivationPhase, events


def play(client: riposte.Client) -> None:
    body = client.wait_for_body()
    print(f"playing as {client.name(body.pawn)}")
    client.set_input(riposte.Input(forward=1, yaw=body.yaw))
    for _ in range(20):
        client.tap("jump")
        client.run_for(0.25)
        for event in client.events():
            match event:
                case events.Activation(phase=ActivationPhase.PREDICTED, ability=ability):
                    print(f"{client.name(ability)} predicted")
                case events.Activation(phase=ActivationPhase.CONFIRMED, ability=ability):
                    print(f"{client.name(ability)} confirmed")
                    return
    sys.exit("the server confirmed nothing")


if __name__ == "__main__":
    if len(sys.argv) != 2:
        sys.exit(__doc__)
    try:
        with riposte.connect(sys.argv[1], "ana") as connected:
            play(connected)
    except (riposte.Error, riposte.LibraryError, TimeoutError) as error:
        sys.exit(str(error))
