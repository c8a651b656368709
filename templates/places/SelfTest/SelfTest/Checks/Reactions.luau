--!strict
-- Whole reactions, through the public API, on each kind of body.

local ReplicatedStorage = game:GetService("ReplicatedStorage")

local Link = require("../Link")
local Measure = require("../Measure")
local Props = require("../Props")
local Teeter = require(ReplicatedStorage.Packages.Teeter)
local Trial = require("../Trial")
local UndoLog = require(ReplicatedStorage.Packages.Teeter._Internal.Rig.UndoLog)

type Trial = Trial.Trial
type Rig = Props.Rig

local BACKWARD = Vector3.zAxis

local function nearAPlayer(kind: Props.Kind?): (trial: Trial) -> Rig
	return function(trial)
		Props.avatarOf(trial, Link.player(trial, 1))
		return Props.createAutomaticDummy(trial, nil, kind)
	end
end

local BODIES: { { Name: string, OnClient: boolean, find: (trial: Trial) -> Rig } } = {
	{ Name = "an NPC on the server", OnClient = false, find = Props.keptDummy },
	{ Name = "an NPC that a client drives", OnClient = true, find = nearAPlayer() },
	{ Name = "a Motor6D NPC that a client drives", OnClient = true, find = nearAPlayer("Motor6D") },
	{ Name = "an R6 NPC that a client drives", OnClient = true, find = nearAPlayer("R6") },
	{
		Name = "a player",
		OnClient = true,
		find = function(trial)
			return Props.borrow(trial, Link.player(trial, 1)) -- clear of the other player
		end,
	},
}

local function stumble(trial: Trial, rig: Rig, onClient: boolean)
	local expectRecovery, from = Measure.watch(trial, rig), rig.Root.Position
	trial.equal("began", Teeter.Begin(rig.Model, BACKWARD, { Intensity = 0.6, Seed = 1 }), true)
	trial.equal("on a client", rig.Root:GetNetworkOwner() ~= nil, onClient)
	expectRecovery()
	trial.within("went, studs", (rig.Root.Position - from):Dot(BACKWARD), 1, 60)
end

local function fall(trial: Trial, rig: Rig, onClient: boolean)
	local expectRecovery, standing = Measure.watch(trial, rig), rig.Root.Position.Y
	local options = { Velocity = BACKWARD * 15, Duration = 2.5 }
	trial.equal("began", Teeter.Ragdoll(rig.Model, options), true)
	task.wait(2)
	trial.equal("on a client", rig.Root:GetNetworkOwner() ~= nil, onClient)
	trial.within("height when down, as a share", rig.Root.Position.Y / standing, 0, 0.65)
	expectRecovery()
	trial.within("height afterwards", rig.Root.Position.Y / standing, 0.9, 1.1)
end

local function looseOnItsFeet(name: string, soft: boolean, expected: number): Trial.Check
	return {
		Name = `a stumble and a get-up {name}`,
		Server = function(trial)
			Teeter.Configure({ SoftUpperBody = soft })
			UndoLog.finally(trial.Log, function()
				Teeter.Configure({ SoftUpperBody = false })
			end)
			local rig = Props.keptDummy(trial)
			local expectRecovery = Measure.watch(trial, rig)
			local function expectLoose(state: string)
				local function isThere(): boolean
					return Teeter.StateNames[Teeter.GetState(rig.Model)] == state
				end
				Trial.waitFor(8, isThere)
				task.wait(0.2)
				trial.equal(
					`loose joints while {state}`,
					isThere() and Measure.loose(rig),
					expected
				)
			end
			Teeter.Begin(rig.Model, BACKWARD, { Intensity = 0.6, Seed = 1 })
			expectLoose("Staggering")
			Teeter.Ragdoll(rig.Model, { Duration = 1 })
			expectLoose("Recovering")
			expectRecovery()
		end,
	}
end

local checks: { Trial.Check } = {
	{
		Name = "a hit shows a flinch, which fades",
		Server = function(trial)
			local rig, furthest = Props.keptDummy(trial), 0
			local head = Props.limb(rig, "Neck").Part
			local function moved(from: Vector3): number
				return (rig.Root.CFrame:PointToObjectSpace(head.Position) - from).Magnitude
			end
			local rest = rig.Root.CFrame:PointToObjectSpace(head.Position)
			Teeter.Hit(rig.Model, { Direction = BACKWARD, Part = head, PoiseDamage = 0 })
			Props.simulate(3, function()
				furthest = math.max(furthest, moved(rest))
			end)
			trial.within("head moved, studs", furthest, 0.05, 3)
			trial.within("afterwards", moved(rest), 0, 0.05)
		end,
	},
	looseOnItsFeet("are wholly kinematic", false, 0),
	looseOnItsFeet("loosen the upper body with SoftUpperBody", true, 8),
}

for _, body in BODIES do
	table.insert(checks, {
		Name = `{body.Name} stumbles`,
		Server = function(trial: Trial)
			stumble(trial, body.find(trial), body.OnClient)
		end,
	})
	table.insert(checks, {
		Name = `{body.Name} falls and gets up`,
		Server = function(trial: Trial)
			fall(trial, body.find(trial), body.OnClient)
		end,
	})
end

return checks
