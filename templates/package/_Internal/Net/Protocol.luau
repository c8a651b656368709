--!strict
-- How messages are put into calls of the one remote.
--
-- A call is a buffer of messages, and then the values that they refer to. Each message starts with
-- a byte: its id, and whether it has a new character and an Instance among those values. They are
-- separate arguments because an instance that has not streamed in arrives as nil.
--
-- Under server authority each of the server's calls starts with a zero, which is no message's id.
-- So a client knows of that before it acts on anything.

local RunService = game:GetService("RunService")

local Authority = require("../Rig/Authority")
local Packing = require("./Packing")
local Wire = require("./Wire")

export type Batch = { Writers: { Wire.Writer }, Subject: Model?, Private: boolean }
export type Handlers = { [Packing.Kind<any>]: (model: Model?, message: any, instance: any) -> () }

local REMOTE_NAME = "TeeterRemote"
local NEW_SUBJECT, WITH_INSTANCE = 128, 64
local SERVER_AUTHORITY = "\0"
local IS_SERVER = RunService:IsServer()
local MOST_VALUES = 3000 -- in one writer, and twice that in a call: Luau unpacks at most 8,000

local function newWriter(private: boolean): Wire.Writer
	return { Bytes = {}, Values = {}, ValueCount = 0, Private = private }
end

local Protocol = {}

--- A `private` batch is for one client alone.
function Protocol.newBatch(private: boolean): Batch
	return { Writers = {}, Private = private }
end

function Protocol.add<T>(
	batch: Batch,
	kind: Packing.Kind<T>,
	model: Model?,
	message: T,
	instance: Instance?
)
	local writers = batch.Writers
	local isFull = #writers == 0 or writers[#writers].ValueCount > MOST_VALUES
	if isFull then
		table.insert(writers, newWriter(batch.Private))
	end
	local writer, isNew = writers[#writers], isFull or model ~= batch.Subject
	batch.Subject = model
	local flags = (if isNew then NEW_SUBJECT else 0) + (if instance then WITH_INSTANCE else 0)
	Wire.write(writer, "B", kind.Id + flags)
	if isNew then
		Wire.writeValue(writer, model)
	end
	if instance then
		Wire.writeValue(writer, instance)
	end
	kind.write(writer, message)
end

--- Calls `fire` with the arguments of a remote call: once, unless the batches are empty or vast.
function Protocol.send(batches: { Batch }, fire: (...unknown) -> ())
	local call = newWriter(false)
	local function flush()
		if call.Bytes[1] then
			local prefix = if IS_SERVER and Authority.isServer() then SERVER_AUTHORITY else ""
			fire(
				buffer.fromstring(prefix .. table.concat(call.Bytes)),
				table.unpack(call.Values, 1, call.ValueCount)
			)
			call = newWriter(false)
		end
	end
	for _, batch in batches do
		for _, writer in batch.Writers do
			table.move(writer.Bytes, 1, #writer.Bytes, #call.Bytes + 1, call.Bytes)
			table.move(writer.Values, 1, writer.ValueCount, call.ValueCount + 1, call.Values)
			call.ValueCount += writer.ValueCount
			if call.ValueCount > MOST_VALUES then
				flush()
			end
		end
	end
	flush()
end

--- Hands each message of a remote call to its handler. It stops at the first that makes no sense.
--- A handler that throws holds up no other.
function Protocol.dispatch(handlers: Handlers, payload: buffer, ...: unknown)
	local reader =
		{ Bytes = buffer.tostring(payload), Offset = 1, Values = { ... }, ValueCount = 0 }
	local model: Model? = nil
	if not IS_SERVER then
		Authority.follow(string.sub(reader.Bytes, 1, 1) == SERVER_AUTHORITY)
		reader.Offset += if Authority.isServer() then 1 else 0
	end
	while reader.Offset <= #reader.Bytes do
		local head = Wire.read(reader, "B")
		local kind = Packing.byId[head % WITH_INSTANCE]
		if bit32.btest(head, NEW_SUBJECT) then
			local subject = Wire.readValue(reader)
			local isModel = typeof(subject) == "Instance" and (subject :: Instance):IsA("Model")
			model = if isModel then subject else nil
		end
		local instance = if bit32.btest(head, WITH_INSTANCE) then Wire.readValue(reader) else nil
		if not (kind and handlers[kind]) then
			return
		end
		local whole, message = pcall(kind.read, reader)
		if not whole then
			return
		end
		task.spawn(handlers[kind], model, message, instance)
	end
end

--- The server makes the remote, and a client waits for it. Each Actor, and the command bar, runs a
--- module afresh; only the first run on each peer gets the remote.
function Protocol.claimRemote(): RemoteEvent?
	if not IS_SERVER then
		local found = script:WaitForChild(REMOTE_NAME, math.huge) :: RemoteEvent
		if found:FindFirstChild("Taken") then
			return nil
		end
		local claim = Instance.new("Folder") -- on this client alone
		claim.Name, claim.Parent = "Taken", found
		return found
	end
	local old = script:FindFirstChild(REMOTE_NAME)
	if old and not old.Archivable then
		return nil
	elseif old then
		old:Destroy() -- it was saved with the place
	end
	local remote = Instance.new("RemoteEvent")
	remote.Name, remote.Archivable = REMOTE_NAME, false
	remote.Parent = script
	return remote
end

return table.freeze(Protocol)
