--!strict
-- Switches joints between animation and physics, and sets their muscles.

local RunService = game:GetService("RunService")

local Anatomy = require("../Model/Skeleton/Anatomy")
local JointTable = require("../Model/Skeleton/Joints")
local Modes = require("../Model/Character/Modes")
local Playback = require("../Model/Character/Playback")
local Pose = require("../Model/Skeleton/Pose")
local Rig = require("../Rig")
local Sockets = require("./Sockets")
local Tuning = require("../Tuning")
local UndoLog = require("./UndoLog")

local SMALLEST_CHANGE = 0.002 -- of strength or damping that is worth a write

-- A driver's writes and the server's replicated ones land on the same properties. Keeping ours a
-- hair off any that the server gives back lets the log tell them apart.
local WATERMARK = 1e-4

-- A Motor6D has no muscle to stand with. Its neck is left to the server: under RequiresNeck, a
-- socket must hold the head on every peer before the Motor6D is disabled.
local function canLoosen(limb: Rig.Limb, loose: Modes.Loose): boolean
	if limb.Muscle then
		return limb.Socket ~= nil
	end
	return loose == Modes.Loose.All
		and (RunService:IsServer() or limb.Index ~= JointTable.Joint.Neck)
end

local Joints = {}

--- Loosens the limbs that physics is to move, and gives back the rest. A server that `waits` for
--- the owner to do so only readies them.
function Joints.arrange(rig: Rig.Rig, loose: Modes.Loose, waits: boolean?)
	for _, limb in rig.Limbs do
		local log = limb.Loosened
		if Playback.isLoose(loose, limb.Index) and canLoosen(limb, loose) then
			local kept = log or UndoLog.new()
			limb.Loosened = kept
			if not log and Sockets.isLacking(limb) then
				Sockets.fit(kept, rig, limb, Rig.anatomyOf(rig).Links[limb.Index + 1])
			end
			UndoLog.set(kept, limb.Socket :: any, "Enabled", true) -- first, since it holds the limb on
			if not waits then
				UndoLog.set(kept, limb.Joint, limb.Switch, false)
			end
		elseif log then
			limb.Loosened = nil
			UndoLog.undo(log)
		end
	end
end

function Joints.anyLoose(rig: Rig.Rig): boolean
	for _, limb in rig.Limbs do
		if limb.Loosened then
			return true
		end
	end
	return false
end

--- Server: readies each loose muscle and its socket.
function Joints.equip(rig: Rig.Rig, preset: Tuning.Preset, limp: boolean)
	local strength = if limp then preset.LimpStrength else preset.MuscleStrength
	local damping = if limp then preset.LimpDamping else preset.MuscleDamping
	for _, limb in rig.Limbs do
		local log, socket, muscle = limb.Loosened, limb.Socket, limb.Muscle
		if not (log and socket and muscle) then
			continue
		end
		local link = Rig.anatomyOf(rig).Links[limb.Index + 1]
		UndoLog.set(log, muscle, "AngularStrength", strength)
		UndoLog.set(log, muscle, "AngularDamping", damping)
		UndoLog.set(log, muscle, "MaxTorque", link.MaxTorque)
		if preset.Anatomical then
			UndoLog.set(log, socket, "MaxFrictionTorque", link.Friction)
		end
		local limits = if limp then link.Socket else Anatomy.standingSocket(limb.Index)
		UndoLog.set(log, socket, "LimitsEnabled", limits ~= nil)
		if limits then
			UndoLog.set(log, socket, "TwistLimitsEnabled", true)
			UndoLog.set(log, socket, "UpperAngle", limits.Cone)
			UndoLog.set(log, socket, "TwistLowerAngle", limits.TwistLower)
			UndoLog.set(log, socket, "TwistUpperAngle", limits.TwistUpper)
		end
	end
end

--- Server: sets the strength of each loose muscle to 0, for a body that no peer will pose.
function Joints.relaxMuscles(rig: Rig.Rig)
	for _, limb in rig.Limbs do
		if limb.Loosened and limb.Muscle then
			UndoLog.set(limb.Loosened, limb.Muscle, "AngularStrength", 0)
		end
	end
end

--- Driver: gives each loose limb the strength and damping that the model asks for.
function Joints.setStrengths(rig: Rig.Rig, pose: Pose.Pose)
	for _, limb in rig.Limbs do
		local log, joint, drive = limb.Loosened, limb.Muscle, pose.Joints[limb.Index + 1]
		if log and joint and math.abs(drive.Strength - joint.AngularStrength) > SMALLEST_CHANGE then
			UndoLog.set(log, joint, "AngularStrength", drive.Strength + WATERMARK)
		end
		if log and joint and math.abs(drive.Damping - joint.AngularDamping) > SMALLEST_CHANGE then
			UndoLog.set(log, joint, "AngularDamping", drive.Damping + WATERMARK)
		end
	end
end

return table.freeze(Joints)
