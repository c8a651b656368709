--!strict
-- KnockOverSpeed, with each kind of thing that can run into a character.

local ReplicatedStorage = game:GetService("ReplicatedStorage")
local RunService = game:GetService("RunService")

local Link = require("../Link")
local Measure = require("../Measure")
local Props = require("../Props")
local Teeter = require(ReplicatedStorage.Packages.Teeter)
local Trial = require("../Trial")
local UndoLog = require(ReplicatedStorage.Packages.Teeter._Internal.Rig.UndoLog)

type Trial = Trial.Trial

local FORWARD, BACKWARD, UP = -Vector3.zAxis, Vector3.zAxis, Vector3.yAxis
local CRATE_SPEED = 50 -- studs/s

-- `launch` sends something at a dummy that stands at the station, and returns what to check last.
local function bowled(name: string, launch: (trial: Trial) -> (() -> ())?): Trial.Check
	return {
		Name = `{name} fells a pin`,
		Server = function(trial)
			local pin = Props.keptDummy(trial)
			local expectMet = Measure.encounters(trial, pin)
			Teeter.Configure({ KnockOverSpeed = 15 }, pin.Model)
			local finish = launch(trial)
			expectMet("Bump", 2)
			trial.equal("fell", Measure.isDown(pin, 0.5), true)
			task.wait(0.4)
			trial.within("went, studs", (pin.Root.Position - Props.STATION):Dot(FORWARD), 2, 40)
			if finish then
				finish()
			end
		end,
	}
end

local function crate(trial: Trial): BasePart
	local part = Props.block(trial, CFrame.new(0, 2.05, 12), Vector3.one * 4)
	task.wait(0.3)
	return part
end

local checks: { Trial.Check } = {
	bowled("a thrown player", function(trial)
		local player = Link.player(trial, 1)
		local ball = Props.borrow(trial, player, BACKWARD * 12)
		Teeter.Ragdoll(ball.Model, { Velocity = FORWARD * 70 + UP * 20, Duration = 1 })
		task.wait(0.1)
		trial.equal("on their own client", ball.Root:GetNetworkOwner() == player, true)
		return nil
	end),
	bowled("a crate that was unanchored where it stood", function(trial)
		local part = crate(trial)
		part.Anchored = false
		part:SetNetworkOwner(nil)
		part.AssemblyLinearVelocity = FORWARD * CRATE_SPEED + UP * 20
		return nil
	end),
	bowled("a tagged part that moves by CFrame", function(trial)
		local part = crate(trial)
		local goal = part.Position + FORWARD * 9.5
		part:AddTag("TeeterBumper")
		local moving = RunService.Heartbeat:Connect(function(seconds: number)
			local left = (goal - part.Position):Dot(FORWARD)
			part.CFrame += FORWARD * math.min(CRATE_SPEED * seconds, left)
		end)
		UndoLog.listen(trial.Log, moving)
		task.wait(0.1)
		trial.note("the speed that it reports", part.AssemblyLinearVelocity.Magnitude)
		return nil
	end),
	{
		Name = "a driver's seat leads to the chassis",
		Server = function(trial)
			local rig, seat, weld = Props.dummy(trial), Instance.new("Seat"), Instance.new("Weld")
			local chassis = Props.block(trial, CFrame.new(10, 0.5, 0), Vector3.new(6, 1, 10))
			Props.scenery(trial, seat, CFrame.new(10, 1.5, 0), Vector3.new(2, 1, 2))
			weld.Part0, weld.Part1, weld.C0, weld.Parent = chassis, seat, CFrame.new(UP), seat
			chassis.Anchored, seat.Anchored = false, false
			seat:Sit(rig.Humanoid)
			task.wait(0.5)
			trial.equal("sat", rig.Humanoid.SeatPart == seat, true)
			local root = seat.AssemblyRootPart :: BasePart
			local parts = root:GetConnectedParts(true)
			trial.equal("one assembly", root == chassis or table.find(parts, chassis) ~= nil, true)
			trial.equal("with the driver", rig.Root.AssemblyRootPart == root, true)
		end,
	},
}

return checks
