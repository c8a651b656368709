-- Turns a table of cases into an r-engine harness, and gives the cases their players and rigs.

local Players = game:GetService("Players")
local ReplicatedStorage = game:GetService("ReplicatedStorage")
local RunService = game:GetService("RunService")

local SPAWN_TIMEOUT = 10 -- seconds
local LANDING_DURATION = 1 -- seconds for a new character to land and replicate
local RIG_TEMPLATES = { R15 = "Dummy", Motor6D = "Motor6DDummy", R6 = "R6Dummy" }

local clientFunctions = {}

local Runner = {
	RIGS = { "R15", "Motor6D", "R6" },
	Context = nil, -- r-engine's `Context` for this peer
	bindActionSpy = nil, -- client: records each call of ContextActionService:BindAction
}

-- Returns the package on this peer.
function Runner.getTeeter()
	return require(ReplicatedStorage:FindFirstChild("Teeter", true))
end

-- Evaluates `condition` on each frame until it is true, and returns the elapsed seconds.
function Runner.waitUntil(timeout, description, condition)
	local elapsed = 0
	while not condition() do
		if elapsed >= timeout then
			error(`timeout after {timeout} s: {description}`, 2)
		end
		elapsed += task.wait()
	end
	return elapsed
end

-- Calls `callback` after each frame for `duration` seconds.
function Runner.sampleFrames(duration, callback)
	local elapsed = 0
	while elapsed < duration do
		elapsed += RunService.Heartbeat:Wait()
		callback(elapsed)
	end
end

function Runner.assertEqual(actual, expected, description)
	if actual ~= expected then
		error(`{description}: expected {expected}, got {actual}`, 2)
	end
end

-- Compares two numbers or two vectors. NaN fails.
function Runner.assertNear(actual, expected, tolerance, description)
	local difference = actual - expected
	local distance = if type(difference) == "number"
		then math.abs(difference)
		else difference.Magnitude
	local isNear = distance <= tolerance
	if not isNear then
		error(`{description}: expected {expected} ± {tolerance}, got {actual}`, 2)
	end
end

-- Requires a warning that contains `text`. Any other warning fails the case.
function Runner.expectWarning(text)
	print(`@expect-warning {text}`)
end

-- Server: returns an unparented rig. `rig` is one of RIGS, and `position` is that of its soles.
function Runner.createRig(rig, position)
	local character = game:GetService("ServerStorage")[RIG_TEMPLATES[rig]]:Clone()
	character.Name = rig
	character:PivotTo(character:GetPivot() + (position or Vector3.new(0, 0, -30)))
	return character
end

-- Server: adds a rig to Workspace. It faces -Z.
function Runner.spawnRig(rig, position)
	local character = Runner.createRig(rig, position)
	character.Parent = workspace
	return character
end

function Runner.createBlock(position, size, isAnchored)
	local block = Instance.new("Part")
	block.Size, block.Position, block.Anchored = size, position, isAnchored
	block.Parent = workspace
	return block
end

-- Server: returns the player of client `index` (default 1), once it has a character.
function Runner.getPlayer(index)
	local name = `Player{index or 1}`
	Runner.waitUntil(SPAWN_TIMEOUT, `the character of {name}`, function()
		local player = Players:FindFirstChild(name)
		return player and player.Character and player.Character.Parent
	end)
	return Players[name]
end

-- Returns a server function `(player, ...)` that runs `callback(...)` on the player's client and
-- returns its results. Call this at the top level of the file, which every peer loads.
function Runner.defineClientFunction(callback)
	table.insert(clientFunctions, callback)
	local index = #clientFunctions
	return function(player, ...)
		return ReplicatedStorage.TestRemote:InvokeClient(player, index, ...)
	end
end

-- Server: `(player, cframe)` moves the player's character, on its own client.
Runner.movePlayer = Runner.defineClientFunction(function(cframe)
	Players.LocalPlayer.Character:PivotTo(cframe)
end)

-- Under a harness, r-engine starts a script of the place only when it is enabled or parented.
local function startScripts(container, runContext)
	for _, script in container:GetDescendants() do
		if script:IsA("BaseScript") and script.RunContext == runContext and script.Enabled then
			script.Enabled = false
			script.Enabled = true
		end
	end
end

local function runCase(case, context)
	local Teeter = Runner.getTeeter()
	for index = 1, context.ClientCount do
		local position = Vector3.new((index - 1) * 8, 3.1, 0)
		local player = Runner.getPlayer(index)
		if not workspace:FindFirstChild("Yard") then
			Runner.movePlayer(player, CFrame.new(position))
		end
	end
	task.wait(LANDING_DURATION)
	case(Teeter)
	print("@pass")
end

-- `cases` maps each name to `function(Teeter)`. The optional `setUp(caseName)` runs on the server
-- before the place's scripts start and before any client joins.
function Runner.createHarness(cases, setUp)
	local function runServer(context)
		Runner.Context = context
		local caseCount = 0
		for _ in cases do
			caseCount += 1
		end
		Runner.assertEqual(context.CaseCount, caseCount, "the number of cases that pytest found")
		local remote = Instance.new("RemoteFunction")
		remote.Name, remote.Parent = "TestRemote", ReplicatedStorage
		if setUp then
			setUp(context.Case)
		end
		startScripts(game:GetService("ServerScriptService"), Enum.RunContext.Legacy)
		local thread = task.defer(runCase, cases[context.Case], context)
		repeat
			task.wait()
		until coroutine.status(thread) == "dead"
		print("@done")
	end

	local function runClient(context)
		Runner.Context = context
		Runner.bindActionSpy =
			context.Replace(game:GetService("ContextActionService"), "BindAction")
		ReplicatedStorage:WaitForChild("TestRemote").OnClientInvoke = function(index, ...)
			return clientFunctions[index](...)
		end
		startScripts(ReplicatedStorage, Enum.RunContext.Client)
		for _, child in game:GetService("StarterPlayer").StarterPlayerScripts:GetChildren() do
			child:Clone().Parent = Players.LocalPlayer.PlayerScripts
		end
		if context.Package ~= "dist" then -- the model file must start itself
			Runner.getTeeter()
		end
	end

	return { Server = runServer, Client = runClient }
end

return Runner
