-- A character's options last as long as the instance, wherever it is.

local Check = require("../Check")
local Game = require("../Game")
local World = require("../engine/World")
local expect = require("../expect")

local Vector3 = World.Vector3

local cases = {}

cases["KeepOnServer and the poise profile survive Parent = nil"] = function()
	local world, Teeter = Game.new()
	Game.join(world, { position = Vector3.new(10, 0, 0) })
	local npc = world:spawn()
	Teeter.KeepOnServer(npc, true)
	Teeter.SetPoiseProfile(npc, { MaxPoise = 400 })
	npc.Parent = nil
	world:step()
	npc.Parent = world.server.workspace
	world:step(0.5)
	local maxPoise = Teeter.GetPoise(npc):GetState().MaxPoise
	Teeter.Ragdoll(npc)
	world:step(1)
	expect.equal({ world:owner(npc).name, maxPoise }, { "Server", 400 })
end

cases["own settings, immunity and the pool survive in a folder outside the game"] = function()
	for _, signals in { "Deferred", "Immediate" } do
		local world, Teeter = Game.new({ signals = signals })
		local npc, folder = world:spawn(), world.server.Instance.new("Folder")
		local unchanged = Game.remember(world, npc)
		Teeter.Configure({ RagdollOnDeath = true }, npc)
		Teeter.SetImmune(npc, math.huge)
		local pool = Teeter.GetPoise(npc)
		npc.Parent = folder
		world:step(70)
		folder.Parent = world.server.workspace
		world:step()
		expect.equal(
			{ Teeter.IsImmune(npc), Teeter.GetPoise(npc) == pool },
			{ true, true },
			signals
		)
		Teeter.Configure({ Weight = 2 }, npc)
		npc.Humanoid.Health = 0
		world:step(0.1)
		expect.equal(Teeter.GetState(npc), Game.RAGDOLL, signals)
		npc.Humanoid.Health = 100
		Teeter.Reset(npc)
		Teeter.Configure({ RagdollOnDeath = false }, npc)
		npc.Parent = world.server.workspace
		world:step(1)
		unchanged()
	end
end

cases["a pool keeps its listeners and still causes reactions after Parent = nil"] = function()
	local world, Teeter = Game.new()
	local npc = world:spawn()
	local pool = Teeter.GetPoise(npc)
	local breaks = Game.collect(pool.OnPoiseBroken)
	npc.Parent = nil
	world:step(1)
	npc.Parent = world.server.workspace
	world:step(40)
	pool:ForceBreak(2)
	expect.equal({ #breaks, Teeter.GetState(npc) }, { 1, Game.RAGDOLL })
end

cases["a client gets a pool that changed just before a frame outside the game"] = function()
	local world, Teeter = Game.new()
	Game.join(world, { latency = 0.05, skew = -0.15 }) -- messages arrive after the model returns
	local npc = world:spawn()
	world:settle()
	Teeter.SetPoiseProfile(npc, { MaxPoise = 400 })
	world:step()
	Teeter.Hit(npc)
	npc.Parent = nil
	world:step()
	npc.Parent = world.server.workspace
	Check.poolsAgree(world, { npc })
end

cases["options that are set before a character enters the game wait for it"] = function()
	local world, Teeter = Game.new()
	local npc = world:spawn():Clone()
	Teeter.SetPoiseProfile(npc, { MaxPoise = 400 })
	world:step(70)
	local clone = npc:Clone()
	npc.Parent, clone.Parent = world.server.workspace, world.server.workspace
	expect.equal(Teeter.GetPoise(npc):GetState().MaxPoise, 400)
	expect.equal(Teeter.GetPoise(clone):GetState().MaxPoise, 100, "MaxPoise of its clone")
end

cases["destroying a character outside the game destroys its pool, and leaves nothing"] = function()
	local world, Teeter = Game.new({ inspect = true })
	world:step(1)
	local expected = world.server:census()
	local npc = world:spawn()
	local pool = Teeter.GetPoise(npc)
	npc.Parent = nil
	world:step()
	npc:Destroy()
	world:step()
	expect.equal(world.server:census(), expected)
	expect.throws("destroyed", function()
		pool:ResetPoise()
	end)
end

cases["a character that returns and falls within a frame is restored afterwards"] = function()
	local world, Teeter = Game.new({ signals = "Immediate" })
	local npc = world:spawn()
	local unchanged = Game.remember(world, npc)
	Teeter.Hit(npc)
	world:step(0.1)
	npc.Parent = nil
	npc.Parent = world.server.workspace
	Teeter.Ragdoll(npc, { Duration = 0.5 })
	Game.await(world, npc, Game.IDLE)
	world:step(1)
	unchanged()
end

return cases
