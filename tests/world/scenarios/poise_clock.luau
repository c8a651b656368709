-- Pools that follow Heartbeat by themselves.

local World = require("../engine/World")
local expect = require("../expect")

local cases = {}

local function start()
	local world = World.new()
	world:install()
	local Poise = world.server:require().Poise
	world:step(1) -- until the detection of fixed simulation has disconnected
	local idle = world.server:census().connections
	return world, Poise, function()
		return world.server:census().connections - idle
	end
end

-- Luau collects only while memory is being allocated.
local function collect()
	for _ = 1, 2 do
		local watch = setmetatable({ {} }, { __mode = "v" })
		while watch[1] do
			watch.garbage = buffer.create(65536)
		end
	end
end

cases["all pools share one connection, which lasts only until they are at rest"] = function()
	local world, Poise, connections = start()
	local first, second = Poise.new(), Poise.new()
	expect.equal(connections(), 0)
	world.server:run(function()
		first:AddPoiseDamage(50)
		second:AddPoiseDamage(10)
	end)
	expect.equal(connections(), 1)
	world:step(3)
	expect.near(first:GetState().Current, 75, 1)
	world:step(1.1)
	expect.equal(
		{ first:GetPoiseFraction(), second:GetPoiseFraction(), connections() },
		{ 1, 1, 0 }
	)
end

cases["a pool that does not tick by itself waits"] = function()
	local world, Poise, connections = start()
	local pool = Poise.new()
	pool:ForceBreak(0)
	pool:SetAutoTick(false)
	expect.equal(connections(), 0)
	world:step(1)
	expect.equal(pool:IsStaggered(), true)
	pool:SetAutoTick(true)
	world:step(0.4)
	expect.equal(pool:IsStaggered(), false)
end

cases["an abandoned pool ends its stagger and is then collected"] = function()
	local world, Poise, connections = start()
	local ended = 0
	world.server:run(function()
		local pool = Poise.new({ RefillOnBreak = false, RegenPerSecond = 0.001 })
		pool.OnStaggerEnded:Connect(function()
			ended += pool:GetState().BreakCount
		end)
		pool:ForceBreak(0)
	end)
	collect()
	world:step(0.4)
	expect.equal(ended, 1)
	collect()
	world:step()
	expect.equal({ connections(), Poise.Dump() }, { 0, "No poise pools." })
end

cases["a listener that throws or waits does not stop the clock"] = function()
	local world, Poise = start()
	local errors, pool = world:expectErrors("on purpose"), Poise.new()
	pool.OnStaggerEnded:Connect(function()
		error("on purpose")
	end)
	pool.OnStaggerEnded:Connect(function()
		pool.OnPoiseChanged:Wait()
	end)
	pool:ForceBreak(0)
	world:step(0.6)
	expect.equal({ #errors, pool:IsImmune() }, { 1, false })
end

return cases
