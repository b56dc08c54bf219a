// Runs each compiled program under Pulumi's mocks, and prints what it created as mocks.Record does.
const pulumi = require("@pulumi/pulumi");
const { MockMonitor } = require("@pulumi/pulumi/runtime/mocks");

const standIns = (owner, ...names) => Object.fromEntries(names.map(name => [name, `<${owner}.${name}>`]));
const revealed = (_, value) => (pulumi.runtime.isRpcSecret(value) ? pulumi.runtime.unwrapRpcSecret(value) : value);

const outputs = require("fs").readFileSync("outputs.json", "utf8");

let program;

// Only the monitor sees a resource's options.
const registerResource = MockMonitor.prototype.registerResource;
MockMonitor.prototype.registerResource = function (request, callback) {
    if (request.getCustom()) {
        const record = {
            program,
            type: request.getType(),
            name: request.getName(),
            inputs: request.getObject().toJavaScript(),
            provider: request.getProvider(),
            needs: request.getDependenciesList(),
            ignoreChanges: request.getIgnorechangesList(),
            import: request.getImportid(),
        };
        console.log(JSON.stringify(record, revealed));
    }
    return registerResource.call(this, request, callback);
};

async function main() {
    await pulumi.runtime.setMocks({
        newResource: ({ name }) => ({ id: `<${name}.id>`, state: JSON.parse(outputs.replaceAll("@", name)) }),
        call: () => standIns("client", "objectId", "subscriptionId"),
    }, "project", "stack");
    for (program of process.argv.slice(2)) {
        await Promise.all(Object.values(require(`./bin/${program}.js`)).map(output => output.promise()));
    }
}

main();
