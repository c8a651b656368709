--!strict
-- The two newer engine modes. A row whose mode is off says how to turn it on.

local ReplicatedStorage = game:GetService("ReplicatedStorage")

local Link = require("../Link")
local Measure = require("../Measure")
local Props = require("../Props")
local Teeter = require(ReplicatedStorage.Packages.Teeter)
local Trial = require("../Trial")

type Trial = Trial.Trial
type Rig = Props.Rig

local BACKWARD = Vector3.zAxis
local DOWN_SECONDS = 5 -- longer than a tripped Humanoid stays down by itself
local FLINCH_SECONDS = 0.5

local function underAuthority(trial: Trial): Rig
	if not Props.SERVER_AUTHORITY then
		trial.skip("needs a setting: set Workspace.AuthorityMode to Server")
	end
	return Props.avatarOf(trial, Link.player(trial, 1))
end

local function withController(trial: Trial): Rig
	local rig = Props.avatarOf(trial, Link.player(trial, 1))
	if not rig.Model:FindFirstChildOfClass("ControllerManager") then
		trial.skip("needs a setting: Avatar Settings, Movement, Character Controller Library")
	end
	return rig
end

-- Knocks a player down, and calls `whileDown` once they have had time to land.
local function fall(trial: Trial, rig: Rig, whileDown: () -> ())
	local expectRecovery, standing, highest = Measure.watch(trial, rig), rig.Root.Position.Y, 0
	Teeter.Ragdoll(rig.Model, { Velocity = BACKWARD * 15, Duration = DOWN_SECONDS })
	task.wait(2)
	whileDown()
	Props.simulate(DOWN_SECONDS - 3, function()
		highest = math.max(highest, rig.Root.Position.Y / standing)
	end)
	trial.within("height when down, as a share", highest, 0, 0.65)
	expectRecovery()
	trial.within("height afterwards", rig.Root.Position.Y / standing, 0.9, 1.1)
end

-- The furthest that the head goes from where it is now, in the root's space.
local function headMoves(rig: Rig, seconds: number): number
	local head, furthest = Props.limb(rig, "Neck").Part, 0
	local rest = rig.Root.CFrame:PointToObjectSpace(head.Position)
	Props.simulate(seconds, function()
		local place = rig.Root.CFrame:PointToObjectSpace(head.Position)
		furthest = math.max(furthest, (place - rest).Magnitude)
	end)
	return furthest
end

local function strike(rig: Rig)
	local head = Props.limb(rig, "Neck").Part
	Teeter.Hit(rig.Model, { Impact = "Melee", Direction = BACKWARD, Part = head, PoiseDamage = 0 })
end

local function playingTrack(trial: Trial, avatar: Rig): AnimationTrack
	return Props.tracksOf(avatar)[1] or trial.skip(Props.NEEDS_TRACK)
end

local checks: { Trial.Check } = {
	{
		Name = "under server authority, a player stumbles",
		Server = function(trial)
			local rig = underAuthority(trial)
			local expectRecovery, from = Measure.watch(trial, rig), rig.Root.Position
			Teeter.Begin(rig.Model, BACKWARD, { Intensity = 0.6, Seed = 1 })
			expectRecovery()
			trial.within("went, studs", (rig.Root.Position - from):Dot(BACKWARD), 1, 60)
		end,
	},
	{
		Name = "under server authority, a player falls, and their client is told",
		Server = function(trial)
			local rig = underAuthority(trial)
			fall(trial, rig, function()
				trial.ask(1, rig.Model)
			end)
		end,
		Client = function(trial, character: Model?)
			local rig = Props.rigOf(character)
			local state = rig.Model:GetAttribute(Teeter.ATTRIBUTE)
			trial.equal("attribute there", state, Teeter.State.Ragdoll)
			trial.within("height there", rig.Root.Position.Y / rig.Skeleton.Height, 0, 0.65)
		end,
	},
	{
		Name = "under server authority, a player's tracks stop for a pose, and play again",
		Server = function(trial)
			local rig = underAuthority(trial)
			playingTrack(trial, rig)
			task.delay(0.2, strike, rig)
			trial.within("head moved, studs", headMoves(rig, 0.2 + FLINCH_SECONDS), 0.15, 3)
			trial.equal("tracks playing", #Props.tracksOf(rig), 0)
			local playsAgain = Trial.waitFor(15, function()
				return #Props.tracksOf(rig) > 0
			end)
			trial.equal("playing afterwards", playsAgain, true)
			task.delay(0.3, strike, rig)
			trial.note("on their own client, the head moved", trial.ask(1, rig.Model))
		end,
		Client = function(_, character: Model?)
			return headMoves(Props.rigOf(character), 0.5 + FLINCH_SECONDS)
		end,
	},
	{
		Name = "under server authority, a client sees an animated NPC flinch",
		Server = function(trial)
			local borrowed = playingTrack(trial, underAuthority(trial))
			local rig = Props.dummy(trial)
			Props.animatorOf(rig):LoadAnimation(borrowed.Animation :: Animation):Play()
			task.wait(0.5)
			task.delay(0.3, strike, rig)
			trial.within("head moved, studs", trial.ask(1, rig.Model), 0.15, 3)
		end,
		Client = function(_, character: Model?)
			return headMoves(Props.rigOf(character), 0.5 + FLINCH_SECONDS)
		end,
	},
	{
		Name = "with the controller library, a released player stays down and lies still",
		Server = function(trial)
			local rig = withController(trial)
			fall(trial, rig, function()
				trial.within("speed, studs/s", rig.Root.AssemblyLinearVelocity.Magnitude, 0, 2)
			end)
		end,
	},
}

return checks
