-- For fake_studio.py: runs a script as Studio's edit mode does, and its test session in the mock
-- engine. Writes one JSON event on each line. Usage: studio_host <script> <place> <fault>

local fs = require("@lune/fs")
local luau = require("@lune/luau")
local process = require("@lune/process")
local roblox = require("@lune/roblox")
local serde = require("@lune/serde")
local stdio = require("@lune/stdio")

local Classes = require("../world/engine/Classes")
local Node = require("../world/engine/Node")
local Scheduler = require("../world/engine/Scheduler")
local Services = require("../world/engine/Services")
local World = require("../world/engine/World")

local scriptPath, placePath, fault = table.unpack(process.args)
local hasYielded, hasEnded, endTestValue = false, false, nil

local function writeEvent(event)
	stdio.write(serde.encode("json", event) .. "\n")
end

local function printMessage(message)
	writeEvent({ message = tostring(message) })
end

local httpMethods = {
	JSONEncode = function(_, value)
		-- Roblox encodes an empty table as an array, and Lune as an object.
		return (string.gsub(serde.encode("json", value), '":{}', '":[]'))
	end,
	JSONDecode = function(_, text)
		return serde.decode("json", text)
	end,
}

Classes.define("HttpService", { methods = httpMethods })
Classes.define("ScriptContext", { events = { "Error" } })
Classes.define("StudioTestService", {
	methods = {
		EndTest = function(service, value)
			assert(service.peer.isServer, "EndTest must be called from the server DataModel")
			hasEnded, endTestValue = true, value
		end,
	},
})

-- An uncaught error does not end a Studio session.
function Scheduler.report(peer, message)
	local firstLine, stackTrace = string.match(message, "^([^\n]*)(.*)")
	Node.fire(Services.get(peer, "ScriptContext"), "Error", firstLine, stackTrace)
end

local function executeMultiplayerTest(_, clientCount)
	assert(clientCount >= 1 and clientCount <= 8, "numPlayers must be between 1 and 8")
	hasYielded = true
	writeEvent({ isSessionStart = true })
	if fault == "session_error" then
		error("A test is already running", 0)
	elseif fault == "session_stopped" then
		return nil
	end
	local world = World.new({ place = placePath, studio = true })
	for index = 1, if fault == "missing_client" then clientCount - 1 else clientCount do
		world:join({ position = World.Vector3.new(8 * index, 0, 0) })
	end
	world:stepUntil(function()
		return hasEnded
	end, 600)
	return endTestValue
end

local function loadChunk(source, environment)
	setmetatable(environment, { __index = getfenv() })
	return luau.load(source, { environment = environment })
end

local place = roblox.deserializePlace(fs.readFile(placePath))
local editServices = {
	HttpService = httpMethods,
	ReplicatedStorage = place:GetService("ReplicatedStorage"),
	StudioTestService = { ExecuteMultiplayerTestAsync = executeMultiplayerTest },
}
local isCompiled, runScript = pcall(loadChunk, fs.readFile(scriptPath), {
	print = printMessage,
	game = {
		GetService = function(_, name)
			return assert(editServices[name], `the fake has no {name} in edit mode`)
		end,
	},
	require = function(module)
		return loadChunk(module.Source, { print = printMessage })()
	end,
})

-- Studio logs neither a syntax error nor an error that is raised after a yield.
if isCompiled then
	local isSuccess, message = pcall(runScript)
	if not isSuccess and not hasYielded then
		printMessage(message)
	end
end
