"""Runs each program under Pulumi's mocks, and prints what it created as mocks.Record does."""

import json
import runpy
import sys

import pulumi
from google.protobuf.json_format import MessageToDict
from pulumi.runtime import rpc
from pulumi.runtime.mocks import MockMonitor

with open("outputs.json") as file:
    OUTPUTS = file.read()


def stand_ins(owner, *names):
    return {name: f"<{owner}.{name}>" for name in names}


def revealed(value):
    if rpc.is_rpc_secret(value):
        return revealed(rpc.unwrap_rpc_secret(value))
    if isinstance(value, dict):
        return {key: revealed(member) for key, member in value.items()}
    if isinstance(value, list):
        return [revealed(item) for item in value]
    return value


class Mocks(pulumi.runtime.Mocks):
    def new_resource(self, args):
        return f"<{args.name}.id>", json.loads(OUTPUTS.replace("@", args.name))

    def call(self, args):
        return stand_ins("client", "objectId", "subscriptionId")


class Monitor(MockMonitor):
    """Only the monitor sees a resource's options."""

    def RegisterResource(self, request):
        if request.custom:
            record = {
                "program": program,
                "type": request.type,
                "name": request.name,
                "inputs": revealed(MessageToDict(request.object)),
                "provider": request.provider,
                "needs": list(request.dependencies),
                "ignoreChanges": list(request.ignoreChanges),
                "import": request.importId,
            }
            records.append(record)
        return super().RegisterResource(request)


records = []
pulumi.runtime.set_mocks(Mocks(), "project", "stack", preview=False, monitor=Monitor(Mocks()))
for program in sys.argv[1:]:
    pulumi.runtime.test(lambda: runpy.run_path(f"{program}.py") and None)()
for record in records:
    print(json.dumps(record))
