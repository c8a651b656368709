-- Humanoid:Move and Humanoid:MoveTo in the mock engine, against Roblox's docs and Studio recordings.

local Game = require("../Game")
local World = require("../engine/World")
local expect = require("../expect")

local CFrame, Vector3 = World.CFrame, World.Vector3

local cases = {}

local function spawnWalker(options)
	local world = World.new(options)
	local npc = world:spawn()
	world:step(0.1)
	return world, npc, npc.Humanoid, Game.collect(npc.Humanoid.MoveToFinished)
end

cases["MoveTo walks at WalkSpeed with a zero MoveDirection, and stops within a stud"] = function()
	for _, physics in { false, true } do
		local world, npc, humanoid, results = spawnWalker({ physics = physics })
		humanoid:MoveTo(Vector3.new(12, 50, 16))
		world:step(0.5)
		expect.near(npc.PrimaryPart.AssemblyLinearVelocity, Vector3.new(9.6, 0, 12.8), 0.1)
		expect.near(humanoid:GetMoveVelocity(), Vector3.new(9.6, 0, 12.8), 0.1)
		expect.equal({ humanoid.MoveDirection, results }, { Vector3.zero, {} })
		world:step(1)
		expect.near(npc.PrimaryPart.Position, Vector3.new(12, 3, 16), 1)
		expect.equal({ humanoid:GetMoveVelocity(), results }, { Vector3.zero, { { true } } })
	end
end

cases["MoveTo times out 8 seconds after its last call"] = function()
	local world, npc, humanoid, results = spawnWalker()
	humanoid:MoveTo(Vector3.xAxis * 900)
	world:step(2)
	humanoid:MoveTo(Vector3.xAxis * 900)
	world:step(7.9)
	expect.equal(results, {})
	world:step(1)
	expect.equal(results, { { false } })
	expect.near(npc.PrimaryPart.Position.X, 160, 0.5)
end

cases["MoveTo ends at a non-zero Move, and fails at a write of the root's CFrame"] = function()
	local world, npc, humanoid, results = spawnWalker()
	local root = npc.PrimaryPart
	humanoid:MoveTo(Vector3.xAxis * 900)
	humanoid:Move(Vector3.zero)
	world:step(0.2)
	expect.near(root.AssemblyLinearVelocity, Vector3.xAxis * 16, 0.01)
	humanoid:Move(Vector3.zAxis)
	world:step(0.2)
	expect.near(root.AssemblyLinearVelocity, Vector3.zAxis * 16, 0.01)
	expect.equal(results, {})
	humanoid:MoveTo(Vector3.xAxis * 900)
	root.CFrame += Vector3.xAxis * 0.01
	world:step(0.2)
	expect.near(root.AssemblyLinearVelocity, Vector3.zero, 0.01)
	expect.equal(results, { { false } })
end

cases["MoveTo with a part follows that part"] = function()
	local world, npc, humanoid = spawnWalker()
	local marker = world:block(CFrame.new(20, 3, 0), Vector3.one, { CanCollide = false })
	humanoid:MoveTo(Vector3.new(20, 3, 5), marker)
	expect.equal({ humanoid.WalkToPoint, humanoid.WalkToPart }, { Vector3.zAxis * 5, marker })
	marker.Position = Vector3.new(-20, 3, 0)
	world:step(2)
	expect.near(npc.PrimaryPart.Position, Vector3.new(-20, 3, 5), 1)
end

cases["the server's MoveTo walks a character that a client owns"] = function()
	local world, npc, humanoid, results = spawnWalker()
	local client = world:join({ latency = 0.1, position = Vector3.zAxis * 10 })
	npc.PrimaryPart:SetNetworkOwner(client.player)
	world:settle()
	humanoid:MoveTo(Vector3.xAxis * 20)
	client.character.Humanoid:MoveTo(Vector3.new(20, 0, 10))
	world:step(2)
	expect.near(npc.PrimaryPart.Position, Vector3.new(20, 3, 0), 1)
	expect.near(client.character.PrimaryPart.Position, Vector3.new(20, 3, 10), 1)
	expect.equal(results, { { true } })
end

cases["a short Move walks slowly with a unit MoveDirection, which a clone lacks"] = function()
	local world, npc, humanoid = spawnWalker()
	humanoid:Move(Vector3.xAxis / 2)
	world:step(0.2)
	expect.equal(humanoid.MoveDirection, Vector3.xAxis)
	expect.near(npc.PrimaryPart.AssemblyLinearVelocity, Vector3.xAxis * 8, 0.01)
	expect.equal(npc:Clone().Humanoid.MoveDirection, Vector3.zero)
	humanoid:Move(Vector3.xAxis * 0.003)
	expect.equal(humanoid.MoveDirection, Vector3.zero)
end

return cases
